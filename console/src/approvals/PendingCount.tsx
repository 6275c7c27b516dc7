import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";

export function PendingCount() {
  const { data } = useQuery({
    queryKey: ["pending count"],
    queryFn: () => answer(api.GET("/v1/approvals", { params: { query: { status: "pending", limit: 25 } } })),
    refetchInterval: 10_000,
  });
  if (!data?.data.length) return null;
  return (
    <span className="count">
      {data.data.length}
      {data.next_cursor && data.data.length === 25 && "+"}
    </span>
  );
}
