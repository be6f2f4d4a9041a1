import { Plus } from "lucide-preact";

import { api, byId, call } from "../api/client";
import { useResource } from "../api/resource";
import { myName } from "../api/session";
import { t } from "../i18n/language";
import { day } from "../i18n/time";
import { Badge, Button, dotted } from "../ui/basics";
import { Copyable } from "../ui/Copyable";
import { ask, confirmDanger, showDialog } from "../ui/dialogs";
import { Input, Tick } from "../ui/forms";
import { Card, Item, Loaded } from "../ui/layout";

function create(reload: () => unknown) {
  ask(t("New token", "新建令牌"), {
    submit: t("Create token", "创建令牌"),
    children: (
      <>
        <Input label={t("What it is for", "用途")} name="label" required />
        <Input
          label={t("Days until it expires", "有效天数")}
          name="days"
          type="number"
          min={1}
          defaultValue="90"
          required
        />
        <Tick label={t("Read-only", "只读")} name="read_only" />
      </>
    ),
    async onSubmit(value) {
      const body = { label: value("label"), days: Number(value("days")), read_only: !!value("read_only") };
      const { token } = await call(api.POST("/tokens", { body }));
      reload();
      showDialog(
        t("Copy the token now", "请立即复制令牌"),
        <div class="stack">
          <p>{t("It acts as you, and is not shown again.", "令牌代表你本人，且不会再次显示。")}</p>
          <Copyable text={token} />
        </div>,
      );
    },
  });
}

function revoke(id: number, reload: () => unknown) {
  confirmDanger(
    t("Revoke this token?", "吊销此令牌？"),
    t("Whatever uses it stops working at once.", "使用它的程序将立即失效。"),
    t("Revoke", "吊销"),
    () => call(api.DELETE("/tokens/{id}", byId(id))).then(reload),
  );
}

export function Tokens({ everyones = false }) {
  const tokens = useResource(async (client) => {
    const { items } = await call(client.GET("/tokens"));
    return items.filter((token) => everyones || token.user === myName.value);
  });
  return (
    <Card
      title={everyones ? t("Everyone's API tokens", "所有人的 API 令牌") : t("API tokens", "API 令牌")}
      hint={t("A token lets a program call the API as its owner.", "程序可凭令牌以其所有者的身份调用 API。")}
      actions={
        !everyones && (
          <Button icon={Plus} onClick={() => create(tokens.reload)}>
            {t("New token", "新建令牌")}
          </Button>
        )
      }
    >
      <Loaded from={tokens}>
        {(items) => (
          <ul class="items">
            {items.map((token) => (
              <Item
                key={token.id}
                title={
                  <>
                    {token.label || t(`Token ${token.id}`, `令牌 ${token.id}`)}
                    {token.read_only && <Badge>{t("Read-only", "只读")}</Badge>}
                  </>
                }
                hint={dotted(
                  everyones && token.user,
                  t(`Created ${day(token.created_at)}`, `创建于 ${day(token.created_at)}`),
                  t(`expires ${day(token.ends_at)}`, `${day(token.ends_at)} 到期`),
                )}
                actions={
                  <Button onClick={() => revoke(token.id, tokens.reload)}>{t("Revoke", "吊销")}</Button>
                }
              />
            ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}
