// @ts-nocheck
// The workbench's server. Paths are relative, so each request carries the secret of the page's address.

const STOPPED =
  "The server has stopped. You can go on drawing, and Share gives the text. This browser keeps the drawing: " +
  "run gempin edit again, and find it under Open.";

async function post(path, body, signal) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal,
  };
  const response = await fetch(`api/${path}`, request).catch(() => null);
  // A server that was started again has another secret.
  if (!response || response.status === 403) throw new Error(STOPPED);
  if (!response.ok) throw new Error((await response.json().catch(() => response)).message ?? "The server failed.");
  return response;
}

export const ask = async (path, body = {}) => (await post(path, body)).json();

/** One slow question at a time. Asking again drops the last one's answer, and the server cancels its work. */
export class Question {
  constructor(path, changed) {
    Object.assign(this, { path, changed, answer: {} });
  }

  drop() {
    this.asking?.abort();
    this.answer = {};
  }

  /** `answer` fills as the lines arrive. It has `done` at the end, and `error` if something went wrong. */
  async ask(body) {
    this.drop();
    this.asking = new AbortController();
    const { signal } = this.asking;
    const hear = (news) => {
      if (signal.aborted) return;
      Object.assign(this.answer, news);
      this.changed();
    };
    try {
      const lines = (await post(this.path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
      let rest = "";
      while (!this.answer.done) {
        const { value } = await lines.read().catch(() => ({}));
        if (value === undefined) throw new Error(STOPPED);
        const whole = (rest + value).split("\n");
        rest = whole.pop();
        hear(Object.assign({}, ...whole.map((line) => JSON.parse(line))));
      }
    } catch (error) {
      hear({ error: error.message, done: true });
    }
  }
}
