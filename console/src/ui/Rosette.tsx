const POINTS = 360;

/** A banknote's guilloche, drawn from a hash: the same hash always gives the same figure. */
export function Rosette({ hash, strands = 5 }: { hash: string; strands?: number }) {
  const byte = (at: number) => Number.parseInt(hash.slice(at * 2, at * 2 + 2), 16);
  const rings = [80, 52, 25].map((radius, ring) => ({
    radius,
    petals: 9 - ring * 2 + (byte(ring) % 6),
    depth: 10 + (byte(ring + 3) % 6),
    ripple: byte(ring + 6) % 5,
  }));
  const paths = rings.flatMap(({ radius, petals, depth, ripple }) =>
    Array.from({ length: strands }, (_, strand) => {
      const points = Array.from({ length: POINTS }, (_, step) => {
        const angle = (step / POINTS) * 2 * Math.PI;
        const wave = Math.sin(petals * angle + (strand / strands) * 2 * Math.PI);
        const reach = radius + depth * wave + ripple * Math.cos(petals * angle);
        return `${(reach * Math.cos(angle)).toFixed(2)} ${(reach * Math.sin(angle)).toFixed(2)}`;
      });
      return `M${points.join("L")}Z`;
    }),
  );
  return (
    <svg className="rosette" viewBox="-100 -100 200 200" aria-hidden="true">
      <path d={paths.join("")} />
    </svg>
  );
}
