/** What was typed into a form, held in memory while the form is closed. It never holds a password. */

export type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

/** By control. `original` is the saved text that was being edited. */
export type Draft = Map<string, { value: string; checked: boolean; original?: string }>;

export const controlsOf = (form: HTMLFormElement) => [...form.querySelectorAll<Control>("input, textarea, select")];

const isChoice = (control: Control): control is HTMLInputElement => ["checkbox", "radio"].includes(control.type);
const idOf = (control: Control) => (isChoice(control) ? `${control.name}=${control.value}` : control.name);
const originalOf = (control: Control) => ("defaultValue" in control ? control.defaultValue : undefined);

export function record(draft: Draft, control: Control) {
  if (!control.name || ["password", "file"].includes(control.type)) return;
  // Kept in the order of typing, so that the last radio button chosen wins.
  draft.delete(idOf(control));
  const checked = isChoice(control) && control.checked;
  draft.set(idOf(control), { value: control.value, checked, original: originalOf(control) });
}

/** Types the draft in again, except over text that somebody has changed since. */
export function restore(draft: Draft, form: HTMLFormElement) {
  for (const [id, { value, checked, original }] of [...draft]) {
    const control = controlsOf(form).find((each) => idOf(each) === id);
    if (!control || originalOf(control) !== original) continue;
    if (isChoice(control)) control.checked = checked;
    else control.value = value;
    control.closest("details")?.setAttribute("open", "");
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, { bubbles: true }));
  }
}
