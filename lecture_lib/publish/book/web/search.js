// The search page: the best sections of each page that has the words.
const MAX_SECTIONS = 3;

function resultFor({ meta, url, sub_results: sections }) {
  const weight = ({ weighted_locations: hits }) => hits.reduce((sum, hit) => sum + hit.balanced_score, 0);
  const best = sections.toSorted((a, b) => weight(b) - weight(a)).slice(0, MAX_SECTIONS);
  const items = best.map(({ title, url: href, excerpt }) => {
    return element("li", {}, element("a", { href, textContent: title }), element("p", { innerHTML: excerpt }));
  });
  return element("div", {}, element("h2", {}, element("a", { href: url, textContent: meta.title })), element("ul", {}, ...items));
}

async function makeSearch(form) {
  const [input, status] = form.children;
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  input.focus();
  form.onsubmit = (event) => event.preventDefault();
  const pagefind = await import(new URL("pagefind/pagefind.js", location.href));
  input.oninput = async () => {
    const words = input.value;
    const found = await pagefind.debouncedSearch(words, {}, 150);
    const pages = await Promise.all(found?.results.map((result) => result.data()) ?? []);
    if (!found || words !== input.value) return;
    history.replaceState(null, "", `?${new URLSearchParams({ q: words })}`);
    status.textContent = words.trim() && `Found on ${pages.length || "no"} page${pages.length === 1 ? "" : "s"}.`;
    document.querySelector(".found").replaceChildren(...pages.map(resultFor));
  };
  input.oninput();
}

all("form.search").forEach(makeSearch);
