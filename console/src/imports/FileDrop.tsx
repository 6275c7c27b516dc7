import { FileUp } from "lucide-react";
import { useState } from "react";
import type { Place } from "./outcomes";
import { enqueue } from "./queue";

export function FileDrop({ place }: { place: Place }) {
  const [over, setOver] = useState(false);
  function take(files: FileList | null) {
    for (const file of files ?? []) enqueue(file, place);
  }
  return (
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
      <small>PDF, Markdown, HTML, CSV, JSON or plain text, up to 5 MiB each, or an export of Counterfoil's.</small>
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
  );
}
