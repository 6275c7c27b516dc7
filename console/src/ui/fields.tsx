import { type ComponentProps, createContext, type ReactNode, use, useId } from "react";
import { useNamespaces } from "../api/workspace";

interface Labelled {
  label: string;
  hint?: ReactNode;
}

/** What is wrong with a field of the form around. */
export const ProblemContext = createContext<{ field: string; message: string } | undefined>(undefined);

function Problem({ id, of }: { id?: string; of?: string }) {
  const problem = use(ProblemContext);
  if (!problem || problem.field !== of) return null;
  return (
    <small id={id} className="problem" role="alert">
      {problem.message}
    </small>
  );
}

type Control = (links: { id: string; "aria-describedby"?: string; "aria-invalid"?: boolean }) => ReactNode;

function Field({ label, hint, name, control }: Labelled & { name?: string; control: Control }) {
  const id = useId();
  const isWrong = Boolean(name) && use(ProblemContext)?.field === name;
  const notes = [isWrong && `${id}-problem`, hint && `${id}-hint`].filter(Boolean).join(" ");
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {control({ id, "aria-describedby": notes || undefined, "aria-invalid": isWrong || undefined })}
      <Problem id={`${id}-problem`} of={name} />
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

export function Input({ label, hint, ...rest }: Labelled & ComponentProps<"input">) {
  const control: Control = (links) => <input autoComplete="off" {...links} {...rest} />;
  return <Field label={label} hint={hint} name={rest.name} control={control} />;
}

export function TextArea({ label, hint, ...rest }: Labelled & ComponentProps<"textarea">) {
  const control: Control = (links) => <textarea dir="auto" {...links} {...rest} />;
  return <Field label={label} hint={hint} name={rest.name} control={control} />;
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
  return <Field label={label} hint={hint} name={rest.name} control={control} />;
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
