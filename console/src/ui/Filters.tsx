import type { ReactNode } from "react";
import { queries, refresh } from "../api/queries";
import { useAddress } from "./address";

/** A form whose values go into the address: on Enter, or as soon as a list's choice changes. Sent unchanged, it refreshes. */
export function Filters({ className = "filters", children }: { className?: string; children: ReactNode }) {
  const [address, change] = useAddress();
  return (
    <search>
      <form
        className={className}
        onChange={(event) => event.target instanceof HTMLSelectElement && event.currentTarget.requestSubmit()}
        onSubmit={(event) => {
          event.preventDefault();
          const given = [...new FormData(event.currentTarget)].map(
            ([name, value]) => [name, String(value).trim()] as const,
          );
          if (given.some(([name, value]) => value !== (address[name] ?? ""))) return change(Object.fromEntries(given));
          refresh();
          void queries.invalidateQueries({ predicate: ({ meta }) => Boolean(meta?.onlyWhenAsked) });
        }}
      >
        {children}
      </form>
    </search>
  );
}

/** Ties a text box to the address, so that it follows the Back button. */
export function addressed(name: string, value: string | undefined) {
  const ref = (input: HTMLInputElement | null) => {
    if (input && input.dataset.shown !== (value ?? "")) input.value = input.dataset.shown = value ?? "";
  };
  return { name, ref };
}

/** The same for a list, whose change the form hears. */
export const chosen = (value: string | undefined) => ({ value: value ?? "", onChange() {} });
