import mark from "./mark.svg";

export function Brand() {
  return (
    <span className="brand">
      <img src={mark} alt="" width={30} height={30} />
      <span>Counterfoil</span>
    </span>
  );
}
