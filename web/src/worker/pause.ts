// Ways for a worker's loop to let messages in.

const echo = new MessageChannel();

/** Resumes at once, where a timer would take four milliseconds. */
export function breathe(): Promise<unknown> {
  return new Promise((resume) => {
    echo.port1.onmessage = resume;
    echo.port2.postMessage(null);
  });
}

export function sleep(milliseconds: number): Promise<unknown> {
  return milliseconds < 1 ? breathe() : new Promise((resume) => setTimeout(resume, milliseconds));
}
