import { LoaderCircle, type LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { exactly, fromNow } from "./format";

export type Tone = "good" | "warn" | "bad" | "plain";

interface ButtonProps extends ComponentProps<"button"> {
  look?: "primary" | "danger" | "quiet";
  icon?: LucideIcon;
  busy?: boolean;
  /** Counts each click of a double click. Otherwise the second is ignored, since it may land on something new. */
  repeatable?: boolean;
}

/** A busy button stays enabled, so that it keeps the keyboard's focus, and ignores clicks. */
export function Button({ look, icon, busy, repeatable, children, onClick, ...rest }: ButtonProps) {
  const Icon = busy ? LoaderCircle : icon;
  return (
    <button
      type="button"
      className={`button ${look ?? ""}`}
      aria-busy={busy}
      onClick={(event) => (busy || (event.detail > 1 && !repeatable) ? event.preventDefault() : onClick?.(event))}
      {...rest}
    >
      {Icon && <Icon className={busy ? "spin" : undefined} />}
      {children}
    </button>
  );
}

export function Badge({ tone = "plain", children }: { tone?: Tone; children: ReactNode }) {
  return <span className={`badge ${tone}`}>{children}</span>;
}

export function Time({ at }: { at: string }) {
  return (
    <time dateTime={at} title={exactly(at)}>
      {fromNow(at)}
    </time>
  );
}

interface PageProps {
  title: string;
  lede: string;
  actions?: ReactNode;
  children: ReactNode;
}

export function Page({ title, lede, actions, children }: PageProps) {
  return (
    <>
      <title>{`${title} · Counterfoil`}</title>
      <div className="page-head">
        <div>
          <h1>{title}</h1>
          <p>{lede}</p>
        </div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </>
  );
}

/** Names and values. Those without a value are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }) {
  const given = Object.entries(of).filter(([, value]) => value || value === 0);
  return (
    <dl className="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface SwitcherProps<Value> {
  label: string;
  value: Value;
  options: Record<Value & string, string>;
  onChange: (value: Value) => void;
}

export function Switcher<Value extends string>({ label, value, options, onChange }: SwitcherProps<Value>) {
  return (
    <fieldset className="switcher" aria-label={label}>
      {(Object.keys(options) as Value[]).map((each) => (
        <button key={each} type="button" aria-pressed={each === value} onClick={() => onChange(each)}>
          {options[each]}
        </button>
      ))}
    </fieldset>
  );
}
