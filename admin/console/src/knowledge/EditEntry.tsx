import { api, call } from "../api/client";
import { isAdmin } from "../api/session";
import type { Entry } from "../api/types";
import { t } from "../i18n/language";
import { go } from "../shell/route";
import { Button } from "../ui/basics";
import { ask } from "../ui/dialogs";
import { TextArea } from "../ui/forms";
import { attempt, toast } from "../ui/toasts";
import { faqRewriter } from "./faqTable";
import { FileLink, placeOfFile } from "./Files";
import { QuestionsField, ValidUntilField } from "./Proposals";

async function editFaq(entry: Entry, reload: () => unknown) {
  const params = { query: { path: entry.file } };
  const { text, digest } = await call(api.GET("/files/content", { params }));
  const rewrite = faqRewriter(text ?? "", entry);
  if (!rewrite) return go(placeOfFile(entry.file));
  const answers = [...entry.answers, ""];
  ask(entry.id, {
    submit: t("Save", "保存"),
    children: (
      <>
        {answers.map((answer, index) => (
          <TextArea
            label={
              answer
                ? t(`Answer ${index + 1}`, `答案 ${index + 1}`)
                : t("An answer in another language", "其他语言的答案")
            }
            name={`answer${index}`}
            rows={answer ? 2 : 1}
            defaultValue={answer}
          />
        ))}
        <QuestionsField initial={entry.questions.join("\n")} />
        <ValidUntilField initial={entry.valid_until} />
      </>
    ),
    async onSubmit(value) {
      const filled = (texts: string[]) => texts.map((one) => one.trim()).filter(Boolean);
      const changed = rewrite({
        questions: filled(value("question").split("\n")),
        answers: filled(answers.map((_, index) => value(`answer${index}`))),
        valid_until: value("valid_until"),
      });
      await call(api.PUT("/files/content", { params, body: { text: changed, digest } }));
      toast(t("Saved and in service", "已保存并生效"));
      reload();
    },
  });
}

/** A form for an entry of a CSV table; its file for any other. */
export function EditEntry({ entry, line, reload }: { entry: Entry; line?: number; reload: () => unknown }) {
  if (!isAdmin.value || !entry.file.endsWith(".csv")) return <FileLink path={entry.file} line={line} />;
  return <Button onClick={() => attempt(() => editFaq(entry, reload))}>{t("Edit", "编辑")}</Button>;
}
