import { CircleAlert, CircleCheck } from "lucide-react";
import { useEffect, useRef, useState } from "react";

interface Toast {
  text: string;
  failed?: boolean;
}

const SHOWN_MS = 5000;
let show: (toast: Toast) => void = () => {};

export const toast = (text: string) => show({ text });
export const toastError = (error: Error) => show({ text: error.message, failed: true });

/** A popover, so that it shows above an open dialog. */
export function Toasts() {
  const [current, setCurrent] = useState<Toast>();
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => {
    show = setCurrent;
    if (!current) return;
    const popover = ref.current;
    popover?.showPopover();
    const timer = setTimeout(() => setCurrent(undefined), SHOWN_MS);
    return () => {
      clearTimeout(timer);
      popover?.hidePopover();
    };
  }, [current]);
  return (
    <div role="status">
      <div ref={ref} className="toast" popover="manual">
        {current?.failed ? <CircleAlert /> : <CircleCheck />}
        {current?.text}
      </div>
    </div>
  );
}
