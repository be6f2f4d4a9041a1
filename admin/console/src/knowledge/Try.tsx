import { useState } from "preact/hooks";

import { channels } from "../api/channels";
import { api, call } from "../api/client";
import type { Trial } from "../api/types";
import { languageName, originName, reasonName, sourceTypeName, teamName } from "../i18n/labels";
import { t } from "../i18n/language";
import { Blocked } from "../reply/Blocked";
import { ModelRun, Sources } from "../reply/evidence";
import { Badge, Facts, Text } from "../ui/basics";
import { Form, Input, Select, type Values } from "../ui/forms";
import { Card, Item } from "../ui/layout";

function Outcome({ trial }: { trial: Trial }) {
  const { draft, blocked, team, hits } = trial;
  const least = trial.least_faq_score.toFixed(2);
  return (
    <>
      <Card title={t("What would happen", "将会如何处理")}>
        <Facts
          rows={[
            [t("Read as", "判定为"), reasonName(trial.intent)],
            [t("Language", "语言"), languageName(trial.language)],
            [t("Goes to", "转给"), team && teamName(team)],
            [t("Draft", "草稿"), draft ? originName(draft.origin) : t("None", "无")],
          ]}
        />
        {draft && (
          <div>
            <div class="text draft-text" dir="auto">
              {draft.text}
            </div>
            <Sources sources={draft.sources} />
          </div>
        )}
        {blocked && <Blocked draft={blocked} />}
        <ModelRun run={trial.model} />
      </Card>
      {hits.length > 0 && (
        <Card
          title={t("Closest knowledge", "最接近的知识")}
          hint={t(
            `An FAQ answer is drafted from a score of ${least}.`,
            `常见问题得分达到 ${least} 才会用作草稿。`,
          )}
        >
          <ul class="items">
            {hits.map(({ source, score }) => (
              <Item
                title={
                  <>
                    {source.title || source.id} <Badge>{sourceTypeName(source.type)}</Badge>
                    <Badge tone={source.type === "faq" && score >= trial.least_faq_score ? "good" : "plain"}>
                      {score.toFixed(2)}
                    </Badge>
                  </>
                }
              >
                <Text>{source.text}</Text>
              </Item>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

export function Try() {
  const [trial, setTrial] = useState<Trial>();
  async function run(value: Values) {
    setTrial(
      await call(
        api.POST("/kb/try", {
          body: { question: value("question"), channel: value("channel") || undefined },
        }),
      ),
    );
  }
  return (
    <>
      <Card
        title={t("Ask as a customer would", "以客户的口吻提问")}
        hint={t("Nothing is stored or sent.", "不会保存，也不会发送。")}
      >
        <Form inline submit={t("Try", "试一试")} onSubmit={run}>
          <Input label={t("Question", "问题")} name="question" dir="auto" required />
          {channels.value.length > 1 && (
            <Select
              label={t("Channel", "渠道")}
              name="channel"
              options={channels.value.map(({ name }) => [name, name])}
            />
          )}
        </Form>
      </Card>
      {trial && <Outcome trial={trial} />}
    </>
  );
}
