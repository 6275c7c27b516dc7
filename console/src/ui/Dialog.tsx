import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { Button } from "./basics";
import type { Draft } from "./drafts";
import { Form } from "./Form";
import { Modal } from "./Modal";
import { toast, toastError } from "./toasts";

interface FormDialogProps<Result> extends Omit<ComponentProps<typeof Form<Result>>, "onFail" | "draft"> {
  title: string;
  button: ComponentProps<typeof Button>;
  /** Shown in place of the form once it has succeeded. Without it, the dialog closes. */
  afterwards?: (result: Result) => ReactNode;
}

/**
 * A button that opens a form. Cancel discards what was typed, while Escape and Close keep it for the next opening.
 * A save that ends after its dialog was closed reports in a toast, and leaves any newer dialog alone.
 */
export function FormDialog<Result>({ title, button, afterwards, onDone, onCancel, ...form }: FormDialogProps<Result>) {
  const [open, setOpen] = useState<{ draft: Draft; outcome?: ReactNode }>();
  const current = useRef(open);
  const kept = useRef<Draft>(undefined);

  function show(next: typeof open) {
    current.current = next;
    setOpen(next);
  }
  function close(keep: boolean) {
    // A destructive form always starts with nothing chosen.
    kept.current = keep && !form.danger && !open?.outcome ? open?.draft : undefined;
    show(undefined);
  }
  function finish(result: Result) {
    if (current.current === open) show(afterwards && { draft: new Map(), outcome: afterwards(result) });
    else toast(`“${title}” had already been sent, and went through.`);
    if (kept.current === open?.draft) kept.current = undefined;
    onDone?.(result);
  }
  function cancel() {
    close(false);
    onCancel?.();
  }
  function fail(error: Error) {
    if (current.current === open) return;
    kept.current = form.danger ? undefined : open?.draft;
    toastError(new Error(`“${title}” did not go through. ${error.message}`));
  }

  return (
    <>
      <Button {...button} onClick={() => show({ draft: kept.current ?? new Map() })} />
      {open && (
        <Modal title={title} onClose={() => close(true)}>
          {open.outcome ?? <Form {...form} draft={open.draft} onDone={finish} onFail={fail} onCancel={cancel} />}
          {open.outcome && (
            <div className="row end">
              <Button look="primary" onClick={() => close(false)}>
                Done
              </Button>
            </div>
          )}
        </Modal>
      )}
    </>
  );
}
