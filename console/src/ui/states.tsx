import type { UseQueryResult } from "@tanstack/react-query";
import { ArrowUp, ChevronLeft, ChevronRight, CircleAlert, CircleCheck, Info, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { Paged } from "../api/paging";
import { Button, type Tone } from "./basics";
import { figure } from "./format";

const ICONS = { good: CircleCheck, warn: CircleAlert, bad: CircleAlert, plain: Info };

export function Notice({ tone = "plain", action, children }: { tone?: Tone; action?: ReactNode; children: ReactNode }) {
  const Icon = ICONS[tone];
  return (
    <div className={`notice ${tone}`} role={tone === "bad" ? "alert" : "status"}>
      <Icon />
      <div>{children}</div>
      {action}
    </div>
  );
}

export function Empty({ icon: Icon, title, children }: { icon: LucideIcon; title: string; children: ReactNode }) {
  return (
    <div className="empty">
      <Icon />
      <strong>{title}</strong>
      <p>{children}</p>
    </div>
  );
}

export function Loading() {
  return (
    <div className="loading" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

/** If a refresh fails, what was read before stays under the error, with any form in it. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  const retry = (
    <Button busy={query.isFetching} onClick={() => query.refetch()}>
      Try again
    </Button>
  );
  return (
    <>
      {query.error && (
        <Notice tone="bad" action={retry}>
          {query.error.message}
        </Notice>
      )}
      {query.data === undefined ? query.isPending && <Loading /> : children(query.data)}
    </>
  );
}

interface PagedProps<Row> {
  paged: Paged<Row>;
  empty: ReactNode;
  children: (rows: Row[]) => ReactNode;
}

export function Pages<Row>({
  paged: { query, rows, waiting, number, next, previous },
  empty,
  children,
}: PagedProps<Row>) {
  const turn = (go?: () => void) => (event: { currentTarget: Element }) => {
    go?.();
    if (go) event.currentTarget.closest(".pages")?.scrollIntoView();
  };
  return (
    <div className="pages stack" aria-busy={query.isPlaceholderData}>
      <div className="arrivals" aria-live="polite">
        {waiting && (
          <Button look="primary" icon={ArrowUp} onClick={waiting.show}>
            Show {figure(waiting.count)} new
          </Button>
        )}
      </div>
      <Loaded query={query}>
        {() =>
          rows.length ? children(rows) : !waiting && (next ? <Notice>None so far. Try the next page.</Notice> : empty)
        }
      </Loaded>
      {(next || previous) && (
        <div className="pager">
          <Button icon={ChevronLeft} repeatable aria-disabled={!previous} onClick={turn(previous)}>
            Previous
          </Button>
          <span aria-live="polite">Page {figure(number)}</span>
          <Button repeatable aria-disabled={!next} onClick={turn(next)}>
            Next <ChevronRight />
          </Button>
        </div>
      )}
    </div>
  );
}
