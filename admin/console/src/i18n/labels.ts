// Names for the API's values. A typed table fails to compile when the API gains a value that it lacks.
import type { Cause, Draft, Finding, Message, Person, Source, Team } from "../api/types";
import { labels, t, type Words } from "./language";

export const TEAMS: Team[] = ["sales", "front_desk"];
export const teamName = labels<Team>({ sales: ["Sales", "销售"], front_desk: ["Front desk", "前台"] });

export const roleName = labels<Person["role"]>({
  operator: ["Operator", "客服"],
  auditor: ["Auditor", "审计员"],
  admin: ["Admin", "管理员"],
});

export const platformName = labels({ whatsapp: ["WhatsApp", "WhatsApp"], wechat: ["WeChat", "微信"] });

export const languageName = labels({
  en: ["English", "英语"],
  zh: ["Chinese", "中文"],
  hi: ["Hindi", "印地语"],
  hinglish: ["Hinglish", "印地语（拉丁字母）"],
});

export const originName = labels<Draft["origin"]>({
  faq: ["FAQ answer", "常见问题答案"],
  passage: ["From knowledge", "摘自知识库"],
  model: ["Written by the model", "模型起草"],
  rate: ["Displayed rate", "公示牌价"],
  holding: ["Holding phrase", "稍候话术"],
  greeting: ["Greeting", "问候语"],
  follow_up: ["Follow-up question", "追问"],
  person: ["Written by a person", "人工撰写"],
});

export const sourceTypeName = labels<Source["type"]>({
  faq: ["FAQ", "常见问题"],
  fact: ["Fact", "事实"],
  note: ["Internal note", "内部说明"],
  rule: ["Internal rule", "内部规则"],
  case: ["Internal case", "内部案例"],
  rate: ["Rate", "牌价"],
});

export const sendStateName = labels<NonNullable<Message["state"]>>({
  queued: ["Queued", "待发送"],
  sent: ["Sent", "已发送"],
  delivered: ["Delivered", "已送达"],
  read: ["Read", "已读"],
  failed: ["Not sent", "发送失败"],
  unknown: ["Outcome unknown", "结果未知"],
  recalled: ["Recalled", "已撤回"],
});

export const CAUSES: Record<Cause, Words> = {
  outdated_knowledge: ["Outdated knowledge", "知识已过时"],
  wrong_knowledge: ["Wrong knowledge", "知识有误"],
  model: ["The model's mistake", "模型出错"],
  staff: ["A person's mistake", "人为失误"],
  other: ["Another cause", "其他原因"],
};
export const causeName = labels(CAUSES);

const automaticTags = new Map<string, Words>([
  ["price", ["Price", "价格"]],
  ["complaint", ["Complaint", "投诉"]],
  ["delivery", ["Delivery", "配送"]],
]);

/** The shop's own tags are shown as it spelt them. */
export const tagName = (tag: string) => t(...(automaticTags.get(tag) ?? [tag, tag]));

const intents: Record<NonNullable<Message["intent"]>, Words> = {
  making_charges: ["Making charges", "工费"],
  exchange_value: ["Exchange value", "以旧换新估价"],
  rate_today: ["Today's rate", "今日牌价"],
  discount: ["Discount", "折扣"],
  quote: ["Price question", "询价"],
  opt_out: ["Opt-out", "退订"],
  compensation: ["Compensation", "索赔"],
  refund: ["Refund", "退款"],
  complaint: ["Complaint", "投诉"],
  human: ["Asks for a person", "要求人工"],
  greeting: ["Greeting", "问候"],
  thanks: ["Thanks", "致谢"],
  acknowledgement: ["Acknowledgement", "确认"],
  other: ["General question", "一般问题"],
  foreign: ["Another language", "其他语言"],
  no_text: ["No text", "无文字"],
  unreadable: ["Unreadable", "无法读取"],
  none: ["Not routed", "未分流"],
};

export const isPrice = (intent?: string | null) =>
  ["making_charges", "exchange_value", "rate_today", "discount", "quote"].includes(intent ?? "");

/** An intent, or another reason for an escalation. */
export const reasonName = labels({
  ...intents,
  unknown: ["No answer found", "未找到答案"],
  blocked_draft: ["Draft blocked", "草稿被拦截"],
  stock: ["Stock question", "库存问题"],
  draft_rejected: ["Draft rejected", "草稿被驳回"],
  recalled: ["Reply recalled", "回复已撤回"],
  reply: ["Answered us", "客户已回复"],
  send_failed: ["Send failed", "发送失败"],
  send_unknown: ["Outcome unknown", "发送结果未知"],
  claimed: ["Claimed", "已认领"],
  transferred: ["Transferred", "已转交"],
});

/** Follows the words that were found. */
export const findingText = labels<Finding["kind"]>({
  price: ["is a price or a discount, which only a person may state", "是价格或折扣，只能由人工给出"],
  offer: ["speaks of a price or an offer, which only a person may do", "涉及价格或优惠，只能由人工给出"],
  weight: ["is a weight, which only a person may state", "是重量，只能由人工给出"],
  unsupported_figure: ["is not in any valid source", "在有效资料中找不到依据"],
  unsupported_contact: ["is a link, number or id that no source gives", "是资料中没有的链接、号码或账号"],
  banned_word: ["is on the blocklist", "在禁用词表中"],
  foreign_language: ["is in a language that the checks cannot read", "使用了无法检查的语言"],
  stock_claim: ["claims stock that no source confirms", "声称有货，但没有资料证实"],
  internal_text: ["copies an internal note or instruction", "照搬了内部说明或指令"],
  hidden_amount: ["stands for an amount that the model was not shown", "指代模型看不到的金额"],
  too_long: ["is too long for a draft", "作为草稿过长"],
  not_a_reply: ["repeats the question instead of answering it", "只是重复问题，没有作答"],
  promise: ["makes a promise that the sources do not support", "作出了资料不支持的承诺"],
  unsourced_money: ["is a price or a discount with no source", "是没有来源的价格或折扣"],
  possibly_answered: [
    "may have been sent already, after the backup that was restored",
    "可能已在所恢复的备份之后发送过",
  ],
  unsourced_figure: ["is a figure with no source", "是没有来源的数字"],
});
