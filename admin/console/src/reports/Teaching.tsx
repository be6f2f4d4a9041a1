import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { api, call } from "../api/client";
import { isAdmin, mayReply } from "../api/session";
import type { TeachingReport } from "../api/types";
import { t } from "../i18n/language";
import { day } from "../i18n/time";
import { withoutBidi } from "../inbox/customer";
import { AnswerField, proposeFaq, QuestionsField, ValidUntilField } from "../knowledge/Proposals";
import { Difference, Findings } from "../reply/evidence";
import { Badge, Button, Text } from "../ui/basics";
import { ask } from "../ui/dialogs";
import { Card, Item, Loaded, More } from "../ui/layout";
import { toast } from "../ui/toasts";
import { count } from "./figures";
import { ChatLink } from "./parts";
import { type Scope, useReport } from "./scope";

const FIRST_SHOWN = 5;

interface Lesson {
  question: string;
  answer: string | null;
  conversation_id: number;
  wordings?: string[];
  before?: string;
  replaces?: string | null;
}

/** The form takes one wording to a line. */
const questionsOf = ({ question, wordings = [question] }: Lesson) =>
  wordings.map((one) => one.replace(/\s+/g, " ")).join("\n");

const teachName = ({ replaces }: Lesson) =>
  replaces ? t("Reword the FAQ", "改写常见问题") : t("Add to FAQ", "加入常见问题");

function teach(lesson: Lesson, reload: () => unknown) {
  const { replaces } = lesson;
  ask(teachName(lesson), {
    submit: t("Put in service", "启用"),
    children: (
      <>
        {replaces ? (
          <div>
            <p class="hint">
              {t(
                "This replaces the entry's answer, for every question that leads to it:",
                "将替换该条目的以下答案，对它的所有问法都生效：",
              )}
            </p>
            <blockquote>
              <Text>{lesson.before}</Text>
            </blockquote>
          </div>
        ) : (
          <QuestionsField initial={questionsOf(lesson)} />
        )}
        <AnswerField initial={lesson.answer ?? ""} />
        <ValidUntilField />
      </>
    ),
    async onSubmit(value) {
      const body = {
        ...(replaces ? { replaces } : { question: value("question") }),
        answer: value("answer"),
        valid_until: value("valid_until") || undefined,
      };
      await call(api.POST("/kb/faq", { body }));
      toast(t("In service", "已启用"));
      reload();
    },
  });
}

function Teach({ lesson, reload }: { lesson: Lesson; reload: () => unknown }) {
  if (isAdmin.value)
    return (
      <Button look="primary" onClick={() => teach(lesson, reload)}>
        {teachName(lesson)}
      </Button>
    );
  if (!mayReply.value || lesson.replaces) return null;
  const { answer, conversation_id } = lesson;
  return (
    <Button
      onClick={() => proposeFaq({ question: questionsOf(lesson), answer: answer ?? "", conversation_id })}
    >
      {t("Save as FAQ", "存为常见问题")}
    </Button>
  );
}

interface LessonsProps<One> {
  title: string;
  hint: string;
  of: One[];
  reload: () => unknown;
  badge: (lesson: One) => string;
  children: (lesson: One) => ComponentChildren;
}

function Lessons<One extends Lesson>({ title, hint, of, reload, badge, children }: LessonsProps<One>) {
  const [whole, setWhole] = useState(false);
  const shown = whole ? of : of.slice(0, FIRST_SHOWN);
  return (
    <Card title={title} hint={of.length ? hint : t("None in this period.", "此时段没有。")}>
      <ul class="items lessons">
        {shown.map((lesson) => (
          <Item
            title={
              <>
                <Text>{lesson.question || t("(no text)", "（无文字）")}</Text>
                <Badge>{badge(lesson)}</Badge>
              </>
            }
            actions={
              <>
                <ChatLink id={lesson.conversation_id} />
                <Teach lesson={lesson} reload={reload} />
              </>
            }
          >
            {children(lesson)}
          </Item>
        ))}
      </ul>
      <More onClick={shown.length < of.length ? () => setWhole(true) : undefined} />
    </Card>
  );
}

const Answer = ({ answer }: Lesson) =>
  answer ? (
    <blockquote>
      <Text>{answer}</Text>
    </blockquote>
  ) : (
    <p class="hint">{t("Nobody has answered it yet.", "还没有人回答过。")}</p>
  );

const Lists = ({ report, reload }: { report: TeachingReport; reload: () => unknown }) => (
  <>
    <Lessons
      title={t("Unanswered questions", "没有答案的问题")}
      hint={t(
        "The most frequent first, each with what a person answered.",
        "按出现次数排序，并附上人工的回答。",
      )}
      of={report.unanswered}
      reload={reload}
      badge={(one) =>
        one.count === 1
          ? t("Asked once", "问过 1 次")
          : t(`Asked ${count(one.count)} times`, `问过 ${count(one.count)} 次`)
      }
    >
      {(one) => (
        <>
          {one.wordings.slice(1).map((wording) => (
            <p class="hint clip">{t("Also: ", "也问：") + withoutBidi(wording)}</p>
          ))}
          <Answer {...one} />
        </>
      )}
    </Lessons>
    <Lessons
      title={t("Blocked drafts", "被拦截的草稿")}
      hint={t(
        `Stopped by the checks: ${count(report.drafts_blocked)}. What the FAQ now answers is left out.`,
        `检查共拦截 ${count(report.drafts_blocked)} 份。常见问题已能回答的不再列出。`,
      )}
      of={report.blocked}
      reload={reload}
      badge={(one) => day(one.at)}
    >
      {(one) => (
        <>
          <Findings findings={one.findings} />
          <Answer {...one} />
        </>
      )}
    </Lessons>
    <Lessons
      title={t("Most edited answers", "修改最多的答案")}
      hint={t("What was offered, and how a person last changed it.", "原来的草稿，以及最近一次人工修改。")}
      of={report.edited}
      reload={reload}
      badge={(one) =>
        one.count === 1
          ? t("Edited once", "修改过 1 次")
          : t(`Edited ${count(one.count)} times`, `修改过 ${count(one.count)} 次`)
      }
    >
      {(one) => <Difference from={one.before} to={one.answer ?? ""} />}
    </Lessons>
  </>
);

export function Teaching({ scope }: { scope: Scope }) {
  const teaching = useReport(scope, (client) =>
    call(client.GET("/reports/teaching", { params: { query: scope } })),
  );
  return (
    <>
      {(scope.team || scope.person) && (
        <p class="hint">
          {t("Team and person narrow only the edited answers.", "团队和成员只筛选“修改最多的答案”。")}
        </p>
      )}
      <Loaded from={teaching}>{(report) => <Lists report={report} reload={teaching.reload} />}</Loaded>
    </>
  );
}
