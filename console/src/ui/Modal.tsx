import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./basics";

interface ModalProps {
  title: string;
  drawer?: boolean;
  tools?: ReactNode;
  onClose: () => void;
  children: ReactNode;
}

/** The browser's own modal, which holds the focus, closes on Escape and hands the focus back. */
export function Modal({ title, drawer, tools, onClose, children }: ModalProps) {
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

export interface Consequence {
  title: string;
  /** How many things it touches, and what becomes of them. */
  text: ReactNode;
  /** The label of the button that goes ahead. */
  action: string;
}

/** Thrown by a form's `send` when only the server's answer shows a consequence. It is sent again as `isConfirmed`. */
export class NeedsConfirming extends Error {
  constructor(readonly consequence: Consequence) {
    super("It needs to be confirmed first.");
  }
}

/** Asks before something that cannot be undone. Neither button has the focus, so Enter does nothing. */
export function Confirm({ of, onConfirm, onCancel }: { of: Consequence; onConfirm: () => void; onCancel: () => void }) {
  return (
    <Modal title={of.title} onClose={onCancel}>
      <div className="stack">{of.text}</div>
      <div className="row end">
        <Button onClick={onCancel}>Cancel</Button>
        <Button look="danger" onClick={onConfirm}>
          {of.action}
        </Button>
      </div>
    </Modal>
  );
}
