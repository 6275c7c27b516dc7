import { X } from "lucide-react";
import { type ComponentProps, type ReactNode, useId, useLayoutEffect, useRef, useState } from "react";
import { Button } from "./basics";
import { Form } from "./Form";

interface DialogProps {
  title: string;
  drawer?: boolean;
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** The browser's own modal, which holds the focus, closes on Escape and hands the focus back. */
export function Dialog({ title, drawer, tools, onClose, children }: DialogProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    // Never a button, which a second press of Enter would set off.
    (dialog?.querySelector<HTMLElement>("input:not([type=hidden]), textarea, select") ?? dialog)?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={ref}
      tabIndex={-1}
      className={drawer ? "drawer" : "modal"}
      closedby={drawer ? "any" : "closerequest"}
      aria-labelledby={heading}
      onClose={(event) => event.target === ref.current && onClose()}
    >
      <div className="dialog-head">
        <h2 id={heading}>{title}</h2>
        {tools}
        <Button look="quiet" icon={X} aria-label="Close" onClick={onClose} />
      </div>
      <div className="stack">{children}</div>
    </dialog>
  );
}

interface FormDialogProps<Result> extends Omit<ComponentProps<typeof Form<Result>>, "onCancel"> {
  title: string;
  button: ComponentProps<typeof Button>;
  /** Shown in place of the form once it has succeeded. Without it, the dialog closes. */
  afterwards?: (result: Result) => ReactNode;
}

/** A button that opens a form. */
export function FormDialog<Result>({ title, button, afterwards, onDone, ...form }: FormDialogProps<Result>) {
  const [open, setOpen] = useState<{ outcome?: ReactNode }>();
  const close = () => setOpen(undefined);
  const finish = (result: Result) => {
    setOpen(afterwards && { outcome: afterwards(result) });
    onDone?.(result);
  };
  return (
    <>
      <Button {...button} onClick={() => setOpen({})} />
      {open && (
        <Dialog title={title} onClose={close}>
          {open.outcome ?? <Form {...form} onDone={finish} onCancel={close} />}
          {open.outcome && (
            <div className="row end">
              <Button look="primary" onClick={close}>
                Done
              </Button>
            </div>
          )}
        </Dialog>
      )}
    </>
  );
}
