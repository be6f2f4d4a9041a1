import { Lightbulb, Plus } from "lucide-preact";

import { api, byId, call } from "../api/client";
import { usePages } from "../api/resource";
import { isAdmin, mayReply } from "../api/session";
import type { Proposal } from "../api/types";
import { t } from "../i18n/language";
import { ago } from "../i18n/time";
import { Button, dotted, Empty, Text } from "../ui/basics";
import { ask } from "../ui/dialogs";
import { Input, TextArea, type Values } from "../ui/forms";
import { Item, Items, Loaded, More } from "../ui/layout";
import { attempt, toast } from "../ui/toasts";

type Wording = Pick<Proposal, "question" | "answer">;

export const QuestionsField = ({ initial }: { initial: string }) => (
  <TextArea
    label={t("Question", "问题")}
    hint={t("One wording to a line.", "每行一种问法。")}
    name="question"
    defaultValue={initial}
    required
  />
);

export const AnswerField = ({ initial }: { initial: string }) => (
  <TextArea
    label={t("Answer", "答案")}
    hint={t(
      "Any customer may get this, so take out names and order details.",
      "任何客户都可能收到此答案，请删去姓名和订单信息。",
    )}
    name="answer"
    defaultValue={initial}
    required
  />
);

export const ValidUntilField = ({ initial }: { initial?: string }) => (
  <Input
    label={t("Valid until", "有效期至")}
    hint={t("Needed if the answer states money.", "答案含有金额时必填。")}
    name="valid_until"
    type="date"
    defaultValue={initial}
  />
);

const WordingFields = ({ question, answer }: Wording) => (
  <>
    <QuestionsField initial={question} />
    <AnswerField initial={answer} />
  </>
);

const wordingOf = (value: Values) => ({ question: value("question"), answer: value("answer") });

export function proposeFaq(start: Wording & { conversation_id?: number }, onDone?: () => unknown) {
  ask(t("Save as FAQ", "存为常见问题"), {
    submit: t("Propose", "提交"),
    children: <WordingFields {...start} />,
    async onSubmit(value) {
      await call(api.POST("/kb/proposals", { body: { ...start, ...wordingOf(value) } }));
      toast(t("Proposed. An admin accepts it under Knowledge.", "已提交，等待管理员在知识库中采纳。"));
      onDone?.();
    },
  });
}

function accept(proposal: Proposal, reload: () => unknown) {
  ask(t("Accept as FAQ", "采纳为常见问题"), {
    submit: t("Put in service", "启用"),
    children: (
      <>
        <WordingFields {...proposal} />
        <ValidUntilField />
      </>
    ),
    async onSubmit(value) {
      const body = { ...wordingOf(value), valid_until: value("valid_until") || undefined };
      await call(api.POST("/kb/proposals/{id}/accept", { ...byId(proposal.id), body }));
      toast(t("In service", "已启用"));
      reload();
    },
  });
}

export function Proposals() {
  const proposals = usePages((cursor) => call(api.GET("/kb/proposals", { params: { query: { cursor } } })));
  const { reload } = proposals;
  const discard = (id: number) =>
    attempt(() => call(api.DELETE("/kb/proposals/{id}", byId(id))).then(reload));
  const empty = (
    <Empty icon={Lightbulb} title={t("No proposals", "没有待采纳的内容")}>
      {t(
        "Choose “Save as FAQ” under a good reply, and it waits here for an admin.",
        "在好的回复下方点“存为常见问题”，它会在这里等待管理员采纳。",
      )}
    </Empty>
  );
  return (
    <>
      {mayReply.value && (
        <div class="row">
          <Button icon={Plus} onClick={() => proposeFaq({ question: "", answer: "" }, reload)}>
            {t("New FAQ entry", "新建常见问题")}
          </Button>
        </div>
      )}
      <Loaded from={proposals}>
        {({ items }) => (
          <Items of={items} empty={empty}>
            {(proposal) => (
              <Item
                key={proposal.id}
                title={<Text>{proposal.question}</Text>}
                hint={dotted(proposal.author, ago(proposal.at))}
                actions={
                  isAdmin.value && (
                    <>
                      <Button onClick={() => discard(proposal.id)}>{t("Discard", "丢弃")}</Button>
                      <Button look="primary" onClick={() => accept(proposal, reload)}>
                        {t("Accept", "采纳")}
                      </Button>
                    </>
                  )
                }
              >
                <Text>{proposal.answer}</Text>
              </Item>
            )}
          </Items>
        )}
      </Loaded>
      <More onClick={proposals.more} />
    </>
  );
}
