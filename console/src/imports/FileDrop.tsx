import { FileUp, X } from "lucide-react";
import { useEffect, useState } from "react";
import { useApprovable } from "../api/approving";
import { hasCode } from "../api/client";
import { Button } from "../ui/basics";
import { Notice } from "../ui/states";
import { type Place, sendFile } from "./sendFile";

interface Dropped {
  id: number;
  file: File;
  place: Place;
}

let lastId = 0;

export function FileDrop({ place }: { place: Place }) {
  const [dropped, setDropped] = useState<Dropped[]>([]);
  const [over, setOver] = useState(false);
  const take = (files: FileList | null) =>
    setDropped([...dropped, ...[...(files ?? [])].map((file) => ({ id: ++lastId, file, place }))]);
  return (
    <div className="stack">
      <label
        className={over ? "drop over" : "drop"}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer.files);
        }}
      >
        <FileUp />
        <strong>Drop files here, or choose them</strong>
        <small>PDF, Markdown, HTML, CSV, JSON or plain text, up to 5 MiB each.</small>
        <input
          type="file"
          multiple
          className="unseen"
          onChange={({ target }) => {
            take(target.files);
            target.value = "";
          }}
        />
      </label>
      {dropped.map((each) => (
        <Sending key={each.id} {...each} onGone={() => setDropped((all) => all.filter(({ id }) => id !== each.id))} />
      ))}
    </div>
  );
}

/** A file on its way. Once accepted it gives way to its job, and if refused it stays, with the reason. */
function Sending({ file, place, onGone }: Dropped & { onGone: () => void }) {
  const sending = useApprovable((file: File, approvalId) => sendFile(file, place, approvalId), {
    scope: { id: "one file at a time" },
    retry: (failures, error) => hasCode(error, "rate_limited") && failures < 6,
    retryDelay: 15_000,
    onSuccess: ({ duplicate }) => duplicate || onGone(),
  });
  const { mutate, waiting, error } = sending;
  useEffect(() => mutate({ input: file }), [mutate, file]);
  const actions = (sending.isError || sending.isSuccess) && (
    <div className="row">
      {error && <Button onClick={() => sending.send(file)}>{waiting ? waiting.button : "Try again"}</Button>}
      <Button look="quiet" icon={X} aria-label={`Dismiss ${file.name}`} onClick={onGone} />
    </div>
  );
  return (
    <Notice tone={waiting ? "warn" : error ? "bad" : "plain"} action={actions}>
      <strong>{file.name}</strong>:{" "}
      {waiting ? waiting.note : (error?.message ?? (sending.data ? "Stored already." : "Sending…"))}
    </Notice>
  );
}
