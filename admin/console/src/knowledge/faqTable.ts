// Changes one entry of an FAQ table, and leaves its other rows and columns as they are.
import { csvFormatRows, csvParseRows } from "d3-dsv";

import type { Entry } from "../api/types";

export type FaqWording = Pick<Entry, "questions" | "answers" | "valid_until">;

/** Null unless the table has the usual headings and each of the entry's rows carries its id. */
export function faqRewriter(text: string, entry: Entry) {
  const [headings = [], ...rows] = csvParseRows(text);
  const names = headings.map((heading) => heading.trim().toLowerCase());
  const isOfEntry = (row: string[]) => row[names.indexOf("id")]?.trim() === entry.id;
  const own = rows.filter(isOfEntry);
  const usual = ["id", "question", "answer"].every((name) => names.includes(name));
  if (!usual || own.length !== entry.questions.length) return null;

  return ({ questions, answers, valid_until }: FaqWording) => {
    const added = valid_until && !names.includes("valid_until") ? ["valid_until"] : [];
    const columns = [...names, ...added];
    const cellsOf = (index: number): Record<string, string | undefined> => ({
      id: entry.id,
      // Each answer needs a row, and each row a question.
      question: questions[index] ?? questions[0],
      answer: answers[index] ?? "",
      valid_until: index ? "" : valid_until,
    });
    const kept = (column: number) => own.findLast((row) => row[column])?.[column] ?? "";
    const written = Array.from({ length: Math.max(questions.length, answers.length) }, (_, index) =>
      columns.map((name, column) => cellsOf(index)[name] ?? (index ? "" : kept(column))),
    );
    const body = rows.flatMap((row) => (row === own[0] ? written : isOfEntry(row) ? [] : [row]));
    return csvFormatRows([[...headings, ...added], ...body]) + "\n";
  };
}
