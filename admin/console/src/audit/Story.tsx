import { Printer } from "lucide-preact";

import { byId, call } from "../api/client";
import { useResource } from "../api/resource";
import type { Draft, Message, Story as Told } from "../api/types";
import { Attachment } from "../conversation/Attachment";
import { originName, reasonName, roleName, sendStateName, teamName } from "../i18n/labels";
import { t } from "../i18n/language";
import { moment, momentWithZone } from "../i18n/time";
import { channelOf, nameOf, withoutBidi } from "../inbox/customer";
import { Changes } from "../reply/DraftView";
import { DraftText, Findings, ModelRun, Sources } from "../reply/evidence";
import { route } from "../shell/route";
import { Badge, Button, dotted, Facts, Notice, Sentence, Text } from "../ui/basics";
import { Card, Item, Loaded, Page } from "../ui/layout";
import { credentialOf, Entries } from "./Entries";

function Sent({
  story: { message, conversation, recipient, acknowledged, entries, fault },
}: {
  story: Told;
}) {
  const approval = entries.find(({ kind, details }) => kind === "approved" && details.message === message.id);
  const by = approval?.by;
  return (
    <Card title={t("What was approved", "批准的内容")}>
      {fault ? (
        <Notice tone="bad">
          <strong>{t("This does not match the log.", "与日志不符。")}</strong> <Sentence text={fault} />
        </Notice>
      ) : (
        <Notice tone="good">{t("The stored approval matches the log.", "保存的批准与日志一致。")}</Notice>
      )}
      {message.file && <Attachment file={message.file} />}
      <div class="text draft-text" dir="auto">
        {message.fate === "erased" ? t("(erased)", "（已删除）") : message.text}
      </div>
      <Facts
        rows={[
          [t("Customer", "客户"), <a href={`#/conversations/${conversation.id}`}>{nameOf(conversation)}</a>],
          [t("Recipient", "收件人"), dotted(withoutBidi(recipient), channelOf(conversation))],
          [
            t("Approved by", "批准人"),
            by
              ? dotted(by.name, roleName(by.role), by.sales && teamName("sales"), credentialOf(by))
              : message.approved_by,
          ],
          [t("Approved at", "批准时间"), approval && momentWithZone(approval.at)],
          [t("Vouched for", "人工确认的数字"), acknowledged.join(", ")],
          [
            t("Delivery", "送达情况"),
            message.state && <Sentence text={dotted(sendStateName(message.state), message.cause)} />,
          ],
        ]}
      />
    </Card>
  );
}

const Question = ({ message: { at, intent, text, media } }: { message: Message }) => (
  <Item title={intent && <Badge tone="info">{reasonName(intent)}</Badge>} hint={moment(at)}>
    {media && <Attachment file={media} />}
    <Text>{text}</Text>
  </Item>
);

function Step({ draft, parent }: { draft: Draft; parent?: Draft }) {
  const states = {
    pending: <Badge>{t("Pending", "待批准")}</Badge>,
    replaced: <Badge>{t("Replaced", "已替换")}</Badge>,
    rejected: <Badge tone="warn">{t("Rejected", "已驳回")}</Badge>,
    blocked: <Badge tone="bad">{t("Blocked", "已拦截")}</Badge>,
    approved: <Badge tone="good">{t("Approved", "已批准")}</Badge>,
  };
  return (
    <Item
      title={
        <>
          {originName(draft.origin)} {states[draft.state]}
          {draft.high_risk && <Badge tone="bad">{t("High risk", "高风险")}</Badge>}
        </>
      }
      hint={dotted(`#${draft.id}`, draft.author, moment(draft.created_at))}
    >
      <DraftText draft={draft} />
      <Changes from={parent?.text ?? null} to={draft.text} />
      {draft.findings.length ? (
        <Findings findings={draft.findings} />
      ) : (
        <p class="hint">{t("The checks found nothing.", "检查未发现问题。")}</p>
      )}
      <Sources sources={draft.sources} parts={draft.parts} open />
      <ModelRun run={draft.model} />
    </Item>
  );
}

export function Story() {
  const id = Number(route.value.parts[1]) || 0;
  const told = useResource((client) => call(client.GET("/messages/{id}/story", byId(id))), String(id));
  return (
    <Page
      title={t(`The story of message ${id}`, `消息 ${id} 的来龙去脉`)}
      actions={
        <Button icon={Printer} onClick={() => print()}>
          {t("Print", "打印")}
        </Button>
      }
    >
      <Loaded from={told}>
        {(story) => (
          <>
            <Sent story={story} />
            <Card title={t("The question and its route", "问题与分流")}>
              <ul class="items">
                {story.questions.map((message) => (
                  <Question key={message.id} message={message} />
                ))}
              </ul>
            </Card>
            <Card
              title={t("Each draft", "历次草稿")}
              hint={t("With its sources as they then were.", "所附资料为当时的内容。")}
            >
              <ul class="items">
                {story.drafts.map((draft) => (
                  <Step
                    key={draft.id}
                    draft={draft}
                    parent={story.drafts.find(({ id }) => id === draft.parent_id)}
                  />
                ))}
              </ul>
            </Card>
            <Card title={t("In the log", "日志记录")}>
              <Entries entries={story.entries} />
            </Card>
          </>
        )}
      </Loaded>
    </Page>
  );
}
