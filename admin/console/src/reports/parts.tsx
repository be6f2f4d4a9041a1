import type { ComponentChildren } from "preact";

import { t } from "../i18n/language";
import type { Parent } from "../ui/basics";

export type Column<Row> = [heading: string, cell: (row: Row) => ComponentChildren];

/** The first column names each row. On a phone, each figure carries its heading. */
export function Table<Row>({ rows, columns }: { rows: Row[]; columns: Column<Row>[] }) {
  return (
    <table class="figures">
      <thead>
        <tr>
          {columns.map(([heading]) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr>
            {columns.map(([heading, cell], index) =>
              index ? <td data-heading={heading}>{cell(row)}</td> : <th scope="row">{cell(row)}</th>,
            )}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export const Totals = ({ children }: Parent) => <dl class="totals">{children}</dl>;

export const Total = ({
  name,
  hint,
  urgent,
  children,
}: Parent & { name: string; hint?: string; urgent?: boolean }) => (
  <div class="card">
    <dt>{name}</dt>
    <dd class={urgent ? "figure urgent" : "figure"}>{children}</dd>
    {hint && <dd class="hint">{hint}</dd>}
  </div>
);

export const ChatLink = ({ id }: { id: number }) => (
  <a class="button" href={`#/conversations/${id}`}>
    {t("Open conversation", "打开对话")}
  </a>
);
