import { type ComponentProps, type ReactNode, useId } from "react";
import { useNamespaces } from "../api/workspace";

interface Labelled {
  label: string;
  hint?: string;
}

type Control = (links: { id: string; "aria-describedby"?: string }) => ReactNode;

function Field({ label, hint, control }: Labelled & { control: Control }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, "aria-describedby": hint && `${id}-hint` })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return <Field label={label} hint={hint} control={(links) => <input autoComplete="off" {...links} {...rest} />} />;
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">) {
  return <Field label={label} hint={hint} control={(links) => <textarea dir="auto" {...links} {...rest} />} />;
}

/** Each option's value and label. */
export type Options = readonly (readonly [string, string])[];

export const optionsOf = (rows: { id: string; name: string }[]): Options => rows.map((row) => [row.id, row.name]);

export function Select({ label, hint, options, ...rest }: Labelled & ComponentProps<"select"> & { options: Options }) {
  const control: Control = (links) => (
    <select {...links} {...rest}>
      {options.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  );
  return <Field label={label} hint={hint} control={control} />;
}

/** With `any`, that is the first choice. Without it, the default namespace is. */
export function NamespaceSelect({ any, ...rest }: { any?: string } & ComponentProps<"select">) {
  const namespaces = useNamespaces();
  const first = any ?? namespaces.find((each) => each.is_default)?.name ?? "Default";
  const others = optionsOf(namespaces.filter((each) => any || !each.is_default));
  return <Select label="Namespace" name="namespace" options={[["", first], ...others]} {...rest} />;
}

export function Choice({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  return (
    <label className="choice">
      <input type="checkbox" {...rest} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}

export function Group({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset className="group">
      <legend>{legend}</legend>
      {children}
    </fieldset>
  );
}
