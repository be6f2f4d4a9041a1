import type { Draft } from "../api/types";
import { Attachment } from "../conversation/Attachment";
import { t } from "../i18n/language";
import { Notice, Sentence } from "../ui/basics";
import { isForSalesOnly } from "./approval";
import { Difference, DraftText, Findings, ModelRun, Sources } from "./evidence";

export const Changes = ({ from, to }: { from: string | null; to: string }) =>
  from !== null && from !== to ? (
    <details open class="changes">
      <summary>{t("Changes from the original", "与原稿的差异")}</summary>
      <Difference from={from} to={to} />
    </details>
  ) : null;

export const DraftView = ({ draft }: { draft: Draft }) => (
  <>
    {draft.file && <Attachment file={draft.file} />}
    <DraftText draft={draft} />
    {draft.obstacle && (
      <Notice tone="bad">
        <Sentence text={draft.obstacle} />
      </Notice>
    )}
    {draft.findings.length > 0 && (
      <Notice tone="warn">
        <Findings findings={draft.findings} />
      </Notice>
    )}
    {isForSalesOnly(draft) && (
      <Notice tone="info">
        {t("Only sales or an admin can approve this.", "只有销售或管理员可以批准。")}
      </Notice>
    )}
    <Changes from={draft.original} to={draft.text} />
    <Sources sources={draft.sources} parts={draft.parts} />
    <ModelRun run={draft.model} />
  </>
);
