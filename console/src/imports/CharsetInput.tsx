import { type ComponentProps, useId } from "react";
import { Input } from "../ui/fields";

const COMMON = {
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1254": "Turkish",
  cp850: "Western European, DOS",
  shift_jis: "Japanese",
  "euc-kr": "Korean",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
};

export function CharsetInput(props: Omit<ComponentProps<typeof Input>, "label">) {
  const list = useId();
  return (
    <>
      <Input label="Charset" name="charset" list={list} placeholder="Such as windows-1252" {...props} />
      <datalist id={list}>
        {Object.entries(COMMON).map(([name, label]) => (
          <option key={name} value={name} label={label} />
        ))}
      </datalist>
    </>
  );
}
