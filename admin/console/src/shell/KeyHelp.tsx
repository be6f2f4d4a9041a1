import { t } from "../i18n/language";
import { showDialog } from "../ui/dialogs";
import { MODIFIER } from "./keys";

export function showKeys() {
  const keys = [
    [`${MODIFIER} Enter`, t("Approve and move on", "批准并进入下一条")],
    ["U", t("Undo the approval", "撤回刚才的批准")],
    ["E", t("Edit the draft, or write a reply", "修改草稿或撰写回复")],
    ["I", t("Insert an answer, a rate or a template", "插入答案、牌价或模板")],
    ["G", t("Ask for another draft", "换一份草稿")],
    ["R", t("Reject the draft", "驳回草稿")],
    ["-", t("No reply needed", "无需回复")],
    [".", t("Resolve", "标记已解决")],
    ["C", t("Claim", "认领")],
    ["N", t("Write an internal note", "写内部备注")],
    ["J K", t("Next or previous conversation", "下一条或上一条对话")],
    ["1–8", t("Go to a queue", "切换队列")],
    ["/", t("Search", "搜索")],
    ["Esc", t("Leave a field, keeping its text", "离开输入框，保留内容")],
  ] as const;
  showDialog(
    t("Keys", "快捷键"),
    <>
      <dl class="keys">
        {keys.map(([names, action]) => (
          <>
            <dt>
              {names.split(" ").map((name) => (
                <kbd>{name}</kbd>
              ))}
            </dt>
            <dd>{action}</dd>
          </>
        ))}
      </dl>
      <p class="hint">{t("Enter alone never sends.", "单按 Enter 不会发送。")}</p>
    </>,
  );
}
