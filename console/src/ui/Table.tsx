import type { ReactNode } from "react";

interface TableProps<Row> {
  rows: Row[];
  columns: Record<string, (row: Row) => ReactNode>;
  actions?: (row: Row) => ReactNode;
}

/** On a phone each row becomes a card, whose cells take their labels from `data-label`. */
export function Table<Row extends { id: string }>({ rows, columns, actions }: TableProps<Row>) {
  const cells = Object.entries(columns);
  return (
    <div className="card flush">
      <table>
        <thead>
          <tr>
            {cells.map(([name]) => (
              <th key={name}>{name}</th>
            ))}
            {actions && (
              <th>
                <span className="unseen">Actions</span>
              </th>
            )}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.id}>
              {cells.map(([name, cell]) => (
                <td key={name} data-label={name}>
                  <div>{cell(row)}</div>
                </td>
              ))}
              {actions && <td className="actions">{actions(row)}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
