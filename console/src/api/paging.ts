import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";
import { hasCode } from "./client";
import { refreshCount } from "./queries";
import { type Steadiness, useSteadyRows } from "./steadyRows";

export interface Page<Row> {
  data: Row[];
  next_cursor?: string | null;
}

export type ReadPage<Row> = (cursor: string | undefined) => Promise<Page<Row>>;

export interface Paged<Row> {
  /** The page as last read. */
  query: UseQueryResult<Page<Row>>;
  /** The rows to show, which leave out those that are waiting. */
  rows: Row[];
  /** Rows that others have added since the page was shown. */
  waiting?: { count: number; show: () => void };
  number: number;
  next?: () => void;
  previous?: () => void;
}

/**
 * Reads a list one page at a time. The page's number is in the address, as `NAME-page`, and the cursors that lead to it
 * are in the tab's storage, so it outlasts a reload and Back. `key` starts with that name.
 */
export function usePaged<Row extends object>(
  key: [string, ...unknown[]],
  read: ReadPage<Row>,
  pollEvery?: (rows: Row[]) => number | false,
  steadiness?: Steadiness,
): Paged<Row> {
  const [params, setParams] = useSearchParams();
  const [list, param] = [`cursors ${JSON.stringify(key)}`, `${key[0].replaceAll(" ", "-")}-page`];
  const trail: string[] = JSON.parse(sessionStorage.getItem(list) ?? "[]");
  const cursors = trail.slice(0, Math.max(0, Number(params.get(param)) - 1));
  const queryKey = [...key, cursors.at(-1)];
  const query = useQuery({
    queryKey,
    async queryFn() {
      const origin = { list: JSON.stringify(queryKey), refresh: refreshCount() };
      return { ...(await read(cursors.at(-1))), origin };
    },
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => pollEvery?.(state.data?.data ?? []) ?? false,
  });
  const { rows, waiting, following } = useSteadyRows(query.data, steadiness);

  const turnTo = (cursors: string[]) => () => {
    if (query.isPlaceholderData) return;
    // Turning back keeps the longer trail, for the browser's Back button.
    if (cursors.some((cursor, at) => cursor !== trail[at])) sessionStorage.setItem(list, JSON.stringify(cursors));
    const turned = new URLSearchParams(params);
    if (cursors.length) turned.set(param, String(cursors.length + 1));
    else turned.delete(param);
    setParams(turned);
  };
  return {
    query,
    rows,
    waiting,
    number: cursors.length + 1,
    next: following ? turnTo([...cursors, following]) : undefined,
    previous: cursors.length ? turnTo(cursors.slice(0, -1)) : undefined,
  };
}

export async function everyRow<Row>(read: ReadPage<Row>, onProgress?: (count: number) => void): Promise<Row[]> {
  const rows: Row[] = [];
  let cursor: string | undefined;
  do {
    const page = await patiently(() => read(cursor));
    rows.push(...page.data);
    onProgress?.(rows.length);
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
  return rows;
}

/** Waits out a rate limit, so that a long export does not lose what it has read. */
export async function patiently<T>(read: () => Promise<T>, waits = 6): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!waits || !hasCode(error, "rate_limited")) throw error;
    await new Promise((resolve) => setTimeout(resolve, 15_000));
    return patiently(read, waits - 1);
  }
}
