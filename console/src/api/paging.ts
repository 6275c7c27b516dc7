import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { hasCode } from "./client";

export interface Page<Row> {
  data: Row[];
  next_cursor?: string | null;
}

export type ReadPage<Row> = (cursor: string | undefined) => Promise<Page<Row>>;

export interface Paged<Row> {
  query: UseQueryResult<Page<Row>>;
  number: number;
  next?: () => void;
  previous?: () => void;
}

/** One page at a time, so that the thousandth costs what the first does. A new `key` starts again. */
export function usePaged<Row>(
  key: unknown[],
  read: ReadPage<Row>,
  pollEvery?: (rows: Row[]) => number | false,
): Paged<Row> {
  const list = JSON.stringify(key);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  if (trail.list !== list) setTrail({ list, cursors: [] });
  const cursors = trail.list === list ? trail.cursors : [];
  const query = useQuery({
    queryKey: [...key, cursors.at(-1)],
    queryFn: () => read(cursors.at(-1)),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => pollEvery?.(state.data?.data ?? []) ?? false,
  });
  const following = query.data?.next_cursor;
  const turnTo = (cursors: string[]) => () => query.isPlaceholderData || setTrail({ list, cursors });
  return {
    query,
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
async function patiently<T>(read: () => Promise<T>, waits = 6): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (!waits || !hasCode(error, "rate_limited")) throw error;
    await new Promise((resolve) => setTimeout(resolve, 15_000));
    return patiently(read, waits - 1);
  }
}
