import { type ReactNode, useRef } from "react";
import { useApprovable } from "../api/approving";
import { parseExactly } from "../api/json";
import { Button } from "./basics";
import { Notice } from "./states";

export class Values {
  constructor(private readonly data: FormData) {}

  text = (name: string) => String(this.data.get(name) ?? "");
  optional = (name: string) => this.text(name).trim() || undefined;
  number = (name: string) => (this.optional(name) ? Number(this.text(name)) : null);
  checked = (name: string) => this.data.has(name);
  all = <Value extends string>(name: string) => this.data.getAll(name) as Value[];

  object = (name: string): Record<string, unknown> | undefined => {
    try {
      return this.optional(name) ? parseExactly(this.text(name)) : undefined;
    } catch (error) {
      throw new Error(`The ${name} is not valid JSON: ${(error as Error).message}`);
    }
  };
}

interface FormProps<Result> {
  submit: string;
  danger?: boolean;
  /** Empties the form once it has succeeded. */
  clears?: boolean;
  send: (values: Values, approvalId: string | undefined) => Promise<Result>;
  onDone?: (result: Result) => void;
  onCancel?: () => void;
  children: ReactNode;
}

/** A refusal is shown beside the button, and what was typed stays. */
export function Form<Result>({ submit, danger, clears, send, onDone, onCancel, children }: FormProps<Result>) {
  const form = useRef<HTMLFormElement>(null);
  const change = useApprovable(send, {
    onSuccess(result) {
      if (clears) form.current?.reset();
      onDone?.(result);
    },
  });
  return (
    <form
      ref={form}
      className="stack"
      onInput={() => change.isError && change.reset()}
      onSubmit={(event) => {
        event.preventDefault();
        if (!change.isPending) change.send(new Values(new FormData(event.currentTarget)));
      }}
    >
      {children}
      {change.waiting ? (
        <Notice tone="warn">{change.waiting.note}</Notice>
      ) : (
        change.error && <Notice tone="bad">{change.error.message}</Notice>
      )}
      <div className="row end">
        {onCancel && <Button onClick={onCancel}>Cancel</Button>}
        <Button type="submit" look={danger ? "danger" : "primary"} busy={change.isPending}>
          {change.waiting ? change.waiting.button : submit}
        </Button>
      </div>
    </form>
  );
}
