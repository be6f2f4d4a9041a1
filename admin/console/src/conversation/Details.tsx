import { X } from "lucide-preact";

import { api, byId, call } from "../api/client";
import { isAdmin, mayAudit, mayReply } from "../api/session";
import type { Chat } from "../api/types";
import { languageName, tagName, teamName } from "../i18n/labels";
import { labels, t } from "../i18n/language";
import { changeChat } from "../inbox/chats";
import { channelOf, Reason, withoutBidi } from "../inbox/customer";
import { press } from "../shell/keys";
import { Badge, Button, Facts } from "../ui/basics";
import { attempt } from "../ui/toasts";
import { assign, transfer } from "./handover";
import { Privacy } from "./Privacy";

const summaryLabel = labels({
  Request: ["Request", "诉求"],
  "Conclusions given": ["Conclusions given", "已答复"],
  Refused: ["Refused", "已拒绝"],
  Pending: ["Pending", "待处理"],
  Details: ["Details", "详情"],
});

function Tags({ chat: { id, tags } }: { chat: Chat }) {
  const save = (next: string[]) =>
    changeChat(id, call(api.PUT("/conversations/{id}/tags", { ...byId(id), body: { tags: next } })));
  async function add(field: HTMLInputElement) {
    const tag = field.value.trim();
    if (tag && !tags.includes(tag)) await save([...tags, tag]);
    field.value = "";
  }
  return (
    <div class="row tags">
      {tags.map((tag) => (
        <Badge key={tag}>
          {tagName(tag)}
          {mayReply.value && (
            <Button
              look="link"
              icon={X}
              label={t(`Remove the tag ${tagName(tag)}`, `移除标签 ${tagName(tag)}`)}
              onClick={() => attempt(() => save(tags.filter((other) => other !== tag)))}
            />
          )}
        </Badge>
      ))}
      {mayReply.value && (
        <input
          aria-label={t("Add a tag", "添加标签")}
          placeholder={t("Add a tag", "添加标签")}
          enterKeyHint="done"
          onKeyDown={(event) => {
            const field = event.currentTarget;
            press(event, { Enter: () => attempt(() => add(field)), Escape: () => field.blur() });
          }}
        />
      )}
    </div>
  );
}

export function Details({ chat }: { chat: Chat }) {
  const { escalation, opted_out } = chat;
  const optOuts = {
    none: "",
    marketing: t("Of marketing", "营销消息"),
    everything: t("Of everything", "所有消息"),
  };
  const figures = escalation?.known?.figures.map((figure) => withoutBidi(figure.text)).join(", ");
  return (
    <section class="details stack">
      <h3>{t("Details", "详情")}</h3>
      <Facts
        rows={[
          [t("Channel", "渠道"), channelOf(chat)],
          [t("Team", "团队"), escalation && teamName(escalation.team)],
          [t("Reason", "原因"), escalation && <Reason chat={chat} />],
          [t("Assignee", "负责人"), escalation?.assignee ?? t("Nobody", "暂无")],
          [t("Language", "语言"), chat.language && languageName(chat.language)],
          [t("Replies left", "剩余回复"), chat.replies_left?.toString()],
          [t("Opted out", "已退订"), optOuts[opted_out]],
          [t("Topic", "主题"), chat.topic?.replaceAll("_", " ")],
          [t("Mentioned", "提到"), figures],
          ...Object.entries(chat.slots).map(([name, value]): [string, string] => [
            name.replaceAll("_", " "),
            value,
          ]),
        ]}
      />
      {mayReply.value && !chat.scope && (
        <div class="row">
          <Button onClick={() => attempt(() => assign(chat))}>{t("Assign", "指派")}</Button>
          <Button onClick={() => transfer(chat)}>{t("Transfer", "转交")}</Button>
        </div>
      )}
      {chat.scope !== "erased" && <Tags chat={chat} />}
      {chat.summary.length > 0 && (
        <details open class="summary">
          <summary>{t("Summary", "摘要")}</summary>
          {chat.summary.map((line) => {
            const [label = "", ...rest] = line.split(": ");
            return (
              <div>
                <span class="hint">{summaryLabel(label)}</span>
                {rest
                  .join(": ")
                  .split(" / ")
                  .map((said) => (
                    <p class="clip" dir="auto" title={said}>
                      {said}
                    </p>
                  ))}
              </div>
            );
          })}
        </details>
      )}
      {isAdmin.value && chat.scope !== "erased" && <Privacy chat={chat} />}
      {mayAudit.value && (
        <a href={`#/audit?conversation=${chat.id}`}>{t("See in the audit log", "在审计日志中查看")}</a>
      )}
    </section>
  );
}
