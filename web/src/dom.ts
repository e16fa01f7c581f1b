// Finding and making elements. Text only ever becomes text nodes, never markup.

export function find<Kind extends Element>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${kind.name} #${id}`);
  return found;
}

export function part(id: string): HTMLElement {
  return find(id, HTMLElement);
}

export function make(tag: string, classes: string, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children);
  return element;
}

export function onSubmit(id: string, act: () => void): void {
  find(id, HTMLFormElement).onsubmit = (event) => {
    event.preventDefault();
    act();
  };
}
