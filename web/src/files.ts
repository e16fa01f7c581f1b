// Games in and out: pasting, opening and downloading.

import { find, onSubmit } from "./dom.js";

/** The most that the readers take as one game. */
export const MOST_BYTES = 4 << 20;

/** `open` says whether it took the text. */
export function followOpening(open: (name: string, text: Blob) => Promise<boolean>): void {
  const paste = (text: string): Promise<boolean> => open("The pasted text", new Blob([text]));
  const area = find("pasted", HTMLTextAreaElement);
  onSubmit("paste", async () => {
    if (await paste(area.value)) area.value = "";
  });
  document.onpaste = ({ target, clipboardData }) => {
    const text = clipboardData?.getData("text");
    const typed = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (text && !typed) void paste(text);
  };

  const chooser = find("file", HTMLInputElement);
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (file) await open(file.name, file);
    chooser.value = "";
  };
}

export function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
