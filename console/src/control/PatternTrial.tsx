import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { answer, api } from "../api/client";
import { Input } from "../ui/fields";
import { Notice } from "../ui/states";
import { jsonObject } from "../ui/values";

const CONDITIONS: Record<string, string> = { q: "words", path: "path", metadata: "metadata" };
const TYPING_PAUSE_MS = 300;

/** Tries the conditions that have a syntax on a sample, with the server's own matcher. */
export function PatternTrial({ q, path, metadata }: Record<"q" | "path" | "metadata", string>) {
  const [sample, setSample] = useState({ content: "", path: "", metadata: "" });
  const hasSample = Object.values(sample).some((text) => text.trim());
  const trial = useQuery({
    queryKey: ["pattern trial", q, path, metadata, sample],
    enabled: hasSample,
    placeholderData: keepPreviousData,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      const body = {
        pattern: { q: q || undefined, path: path || undefined, metadata: jsonObject(metadata, "metadata") },
        sample: { ...sample, path: sample.path.trim() || undefined, metadata: jsonObject(sample.metadata, "sample") },
      };
      return answer(api.POST("/v1/patterns/try", { body, signal }));
    },
  });
  const field = (name: keyof typeof sample, label: string, placeholder: string) => (
    <Input
      label={label}
      placeholder={placeholder}
      value={sample[name]}
      onChange={(event) => setSample({ ...sample, [name]: event.target.value })}
      // Enter here must not save the rule that is being tried.
      onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
    />
  );
  const failed = trial.data?.failed.map((name) => CONDITIONS[name]).join(" and ");
  return (
    <div className="trial">
      {q && field("content", "Try it on a sample text", "Something that an agent might write")}
      {path && field("path", "Try it on a sample path", "projects/atlas/notes")}
      {metadata && field("metadata", "Try it on sample metadata", '{"kind": "decision"}')}
      {hasSample && trial.error && <Notice tone="warn">{trial.error.message}</Notice>}
      {hasSample && !trial.error && trial.data && (
        <Notice tone={failed ? "warn" : "good"}>
          {failed ? `The sample does not match the ${failed}.` : "The sample matches."}
        </Notice>
      )}
    </div>
  );
}
