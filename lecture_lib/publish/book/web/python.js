// Python in a worker: started when it is first wanted, and ended if an answer runs for too long.
const MAX_SECONDS = 20;

class Stopped extends Error {}

const python = {
  isReady: false,
  queue: Promise.resolve(),

  start() {
    if (!this.started) {
      const absolute = (address) => new URL(address, location.href).href;
      this.worker = new Worker(BOOK.worker, { type: "module" });
      const [pyodide, standardLibrary, ...packages] = [BOOK.pyodide, BOOK.standardLibrary, ...BOOK.packages].map(absolute);
      this.started = this.send({ pyodide, standardLibrary, packages });
      this.started.then(() => (this.isReady = true), () => {});
    }
    return this.started;
  },

  send(message) {
    return new Promise((resolve, reject) => {
      this.reject = reject;
      this.worker.onmessage = ({ data }) => (data.failure ? this.stop(new Error(data.failure)) : resolve(data.result));
      this.worker.onerror = () => this.stop(new Error("The worker did not load."));
      this.worker.postMessage(message);
    });
  },

  stop(reason = new Stopped()) {
    this.worker.terminate();
    this.started = null;
    this.isReady = false;
    this.reject(reason);
  },

  // Calls a function of in_browser.py, after any earlier calls. `onRun` is told when its turn has come.
  call(name, values, onRun = () => {}) {
    const result = this.queue.then(async () => {
      await this.start();
      onRun();
      const timer = setTimeout(() => this.stop(), 1000 * MAX_SECONDS);
      return this.send([name, values]).finally(() => clearTimeout(timer));
    });
    this.queue = result.catch(() => {});
    return result;
  },
};

const waiting = () => (python.isReady ? "Checking…" : "Starting Python. The first time, this downloads up to 18 MB…");

function explainFailure(error) {
  console.error(error);
  return "Python stopped, or could not be loaded. Check your connection, reload the page and try again. Your answer is kept.";
}
