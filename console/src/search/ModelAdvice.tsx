import { useQuery } from "@tanstack/react-query";
import { answer, api } from "../api/client";
import { useSession } from "../api/workspace";
import { Notice } from "../ui/states";

/** Tells an admin when the memories are in languages that the embedding model does not read. */
export function ModelAdvice() {
  const { data } = useQuery({
    queryKey: ["model fit"],
    queryFn: () => answer(api.GET("/v1/workspace/model")),
    enabled: useSession().isAdmin,
    meta: { onlyWhenAsked: true },
    refetchOnWindowFocus: false,
  });
  if (!data?.advice) return null;
  return (
    <Notice tone="warn">
      {data.advice} Whoever runs the server can switch to a multilingual model with <code>{data.command}</code>.
    </Notice>
  );
}
