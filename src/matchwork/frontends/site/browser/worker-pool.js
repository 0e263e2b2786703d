// Workers that take calls in turn. Python cannot be interrupted, so a call is stopped by ending
// its worker. Workers keep nothing between calls, so nothing else is lost with one.

export class WorkerPool {
  #runtime;
  #most;
  #idle = [];
  #jobs = [];
  #starting = 0;
  #busy = 0;

  /** `runtime` is the promise of `loadRuntime`. */
  constructor(runtime, most) {
    this.#runtime = runtime;
    this.#most = most;
  }

  /** Have a worker ready for the next call. */
  getReady() {
    if (!this.#idle.length && !this.#starting && this.#busy < this.#most) this.#start();
  }

  run(call, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const job = { call, resolve, reject, python: null };
      signal?.addEventListener("abort", () => {
        this.#jobs = this.#jobs.filter((other) => other !== job);
        job.python?.end(signal.reason);
        reject(signal.reason);
      });
      this.#jobs.push(job);
      this.#assign();
    });
  }

  #assign() {
    while (this.#jobs.length && this.#idle.length) this.#work(this.#idle.pop(), this.#jobs.shift());
    if (this.#jobs.length) this.getReady();
  }

  async #start() {
    this.#starting++;
    try {
      this.#idle.push(await (await this.#runtime).next());
    } catch (error) {
      this.#jobs.shift()?.reject(error);
    }
    this.#starting--;
    this.#assign();
  }

  async #work(python, job) {
    this.#busy++;
    job.python = python;
    try {
      job.resolve(await python.ask({ call: job.call }));
      this.#idle.push(python);
    } catch (error) {
      if (error.name !== "AbortError") console.error(error);
      job.reject(error);
    }
    job.python = null;
    this.#busy--;
    this.getReady();
    this.#assign();
  }
}
