// The monitor's picture on a canvas, and the pointer, the wheel and the keys over it.

import { type Gesture, HEIGHT, WIDTH } from "./calls.js";

const KEYS = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End", "Escape"];

/** A wheel's notch in pixels, lines and pages, which are the modes of its event. */
const NOTCH = [100, 3, 1];

const MOST_SCALE = 4;

function drawingOn(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const context = canvas.getContext("2d", { alpha: false });
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

export class Screen {
  readonly #frame = drawingOn(document.createElement("canvas"));
  readonly #last = new ImageData(WIDTH, HEIGHT);
  readonly #shown: CanvasRenderingContext2D;

  constructor(canvas: HTMLCanvasElement) {
    this.#shown = drawingOn(canvas);
    Object.assign(this.#frame.canvas, { width: WIDTH, height: HEIGHT });
    new ResizeObserver(() => this.#fit()).observe(canvas);
  }

  /** Paints only the rows that changed: with no GPU, a whole frame takes the simulation's processor. */
  show(pixels: ArrayBuffer): void {
    const [now, before] = [new Uint32Array(pixels), new Uint32Array(this.#last.data.buffer)];
    let [first, end] = [0, now.length];
    while (first < end && now[first] === before[first]) first++;
    while (first < end && now[end - 1] === before[end - 1]) end--;
    before.set(now.subarray(first, end), first);
    const top = Math.floor(first / WIDTH);
    const rows = Math.ceil(end / WIDTH) - top;
    this.#frame.putImageData(this.#last, 0, 0, 0, top, WIDTH, rows);
    this.#enlarge(top, rows);
  }

  /** Pixels grow by a whole factor, and the browser smooths only the rest: sharp, and all alike. */
  #fit(): void {
    const { canvas } = this.#shown;
    const wanted = Math.ceil((canvas.clientWidth * devicePixelRatio) / WIDTH);
    const scale = Math.max(1, Math.min(wanted, MOST_SCALE));
    Object.assign(canvas, { width: scale * WIDTH, height: scale * HEIGHT });
    this.#enlarge(0, HEIGHT);
  }

  #enlarge(top: number, rows: number): void {
    const { width } = this.#shown.canvas;
    const [y, height] = [(top * width) / WIDTH, (rows * width) / WIDTH];
    this.#shown.imageSmoothingEnabled = false;
    this.#shown.drawImage(this.#frame.canvas, 0, top, WIDTH, rows, 0, y, width, height);
  }
}

export function followGestures(canvas: HTMLCanvasElement, act: (gesture: Gesture) => void): void {
  const point = (event: PointerEvent): void => {
    if (!event.isPrimary) return;
    const box = canvas.getBoundingClientRect();
    const x = Math.floor(((event.clientX - box.left) * WIDTH) / box.width);
    const y = Math.floor(((event.clientY - box.top) * HEIGHT) / box.height);
    act({ pointer: { x, y, buttons: event.buttons & 7 } });
  };
  canvas.onpointerdown = (event) => {
    canvas.focus({ preventScroll: true });
    canvas.setPointerCapture(event.pointerId);
    point(event);
  };
  canvas.onpointermove = point;
  canvas.onpointerup = point;
  // A piece that is let go off the board goes back.
  canvas.onpointercancel = () => act({ pointer: { x: 0, y: 0, buttons: 0 } });
  canvas.oncontextmenu = (event) => event.preventDefault();
  // Despite `touch-action`, Chromium takes a quick drag for a fling, which swallows the next tap.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });

  canvas.onkeydown = (event) => {
    if (!KEYS.includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    act({ key: event.key });
  };

  let notches = 0;
  const roll = (event: WheelEvent): void => {
    if (document.activeElement !== canvas || event.ctrlKey) return;
    event.preventDefault();
    notches += event.deltaY / (NOTCH[event.deltaMode] ?? 1);
    const whole = Math.trunc(notches);
    notches -= whole;
    if (whole !== 0) act({ wheel: whole });
  };
  canvas.addEventListener("wheel", roll, { passive: false });
}
