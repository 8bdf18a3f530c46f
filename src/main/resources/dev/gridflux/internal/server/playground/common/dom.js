// Making elements. Users' text only ever goes into a text node, a control's value or a canvas.

export const fromTemplate = id => document.getElementById(id).content.firstElementChild.cloneNode(true);

/** `children` are elements or text. */
export function element(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

/** Leaves a control alone if it says the same already, so that its caret stays. */
export function setValue(control, value) {
  if (control.type === 'checkbox') {
    control.checked = Boolean(value);
  } else if ((control.type === 'number' ? numberIn(control) : control.value) !== value) {
    control.value = value ?? '';
  }
}

/** An empty box is null, so that the server says what it wants there. */
export const numberIn = input => (input.value === '' ? null : input.valueAsNumber);

/** A screen reader repeats a live region whenever it is written to. */
export function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
