/** Edits a record that colleagues may be editing too: only changed fields are sent, under a version that the API checks. */

import { Fragment, type ReactNode, useEffect, useRef, useState } from "react";
import { hasCode } from "../api/client";

interface Editable<Saved, Fields> {
  /** The record as last read. */
  of: Saved;
  /** Reads it afresh. */
  read: () => Promise<Saved>;
  /** What the form edits, in the shape that `save` takes. */
  fieldsOf: (saved: Saved) => Fields;
  /** Saves the changes under `latest.version`, and returns the record. */
  write: (changes: Partial<Fields>, latest: Saved) => Promise<Saved>;
  /** Says what a colleague did, such as "the name to “Desk”". */
  describe?: (field: keyof Fields, value: unknown) => string;
}

const MOST_TRIES = 3;

const same = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

/** Put the form's fields in `edit.fields(...)`, and call `edit.save` from its `send`. */
export function useEdit<Saved extends { version: string }, Fields extends object>(editable: Editable<Saved, Fields>) {
  const { of, read, fieldsOf, write, describe = () => "this" } = editable;
  // What the form was filled from. It follows the record until something is typed.
  const [{ shown, followed }, setState] = useState({ shown: of, followed: of.version });
  const isTouched = useRef(false);
  /** A newer record, whose clash with the form the person has been told of. */
  const told = useRef<Saved>(undefined);
  if (followed !== of.version && !isTouched.current) setState({ shown: of, followed: of.version });

  function changesIn(wanted: Fields): Partial<Fields> {
    const original = fieldsOf(shown);
    const changed = Object.entries(wanted).filter(([name, value]) => !same(value, original[name as keyof Fields]));
    return Object.fromEntries(changed) as Partial<Fields>;
  }

  /** A colleague's change to another field is kept. One to the same field stops the first save, and is shown. */
  async function save(wanted: Fields): Promise<Saved> {
    const changes = changesIn(wanted);
    const names = Object.keys(changes) as (keyof Fields)[];
    const known = told.current ?? shown;
    let latest = known;
    for (let tries = 1; names.length; tries++) {
      try {
        latest = await write(changes, latest);
        break;
      } catch (error) {
        if (!hasCode(error, "version_conflict") || tries === MOST_TRIES) throw error;
      }
      latest = await read();
      const [before, theirs] = [fieldsOf(known), fieldsOf(latest)];
      const clashes = names.filter((name) => !same(theirs[name], before[name]) && !same(theirs[name], wanted[name]));
      if (clashes.length) {
        told.current = latest;
        const what = clashes.map((name) => describe(name, theirs[name])).join(" and ");
        throw new Error(`Somebody else has just changed ${what}. Save again to replace that with yours.`);
      }
    }
    reset(names.length ? latest : of);
    return latest;
  }

  function reset(to?: Saved) {
    isTouched.current = false;
    told.current = undefined;
    setState((state) => ({ ...state, shown: to ?? state.shown }));
  }

  const fields = (render: (shown: Saved) => ReactNode) => (
    <Touchable onTouch={() => (isTouched.current = true)} onLeave={reset}>
      <Fragment key={shown.version}>{render(shown)}</Fragment>
    </Touchable>
  );
  return { fields, changesIn, save };
}

function Touchable({ onTouch, onLeave, children }: { onTouch: () => void; onLeave: () => void; children: ReactNode }) {
  const leave = useRef(onLeave);
  useEffect(() => () => leave.current(), []);
  return (
    <div className="stack" onInput={onTouch}>
      {children}
    </div>
  );
}
