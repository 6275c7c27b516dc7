import { Copy } from "lucide-react";
import { useRef } from "react";
import { Button } from "./basics";
import { Notice } from "./states";
import { toast } from "./toasts";

export function Code({ label, children }: { label: string; children: string }) {
  const text = useRef<HTMLPreElement>(null);
  async function copy() {
    try {
      await navigator.clipboard.writeText(children);
      toast("Copied");
    } catch {
      // A page on plain HTTP has no clipboard, unless it is on this machine.
      if (text.current) getSelection()?.selectAllChildren(text.current);
      toast("Selected. Copy it with your keyboard.");
    }
  }
  return (
    <figure className="code" aria-label={label}>
      <div>
        <span>{label}</span>
        <Button look="quiet" icon={Copy} aria-label={`Copy ${label}`} onClick={copy}>
          Copy
        </Button>
      </div>
      <pre ref={text}>{children}</pre>
    </figure>
  );
}

export function Secret({ label, children }: { label: string; children: string }) {
  return (
    <>
      <Notice tone="warn">Copy it now. It is shown only this once.</Notice>
      <Code label={label}>{children}</Code>
    </>
  );
}
