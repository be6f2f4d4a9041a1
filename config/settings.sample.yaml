# Countersign's settings. A commented line shows the default, or an example where there is none.
# Paths are relative to the instance folder. Restart the server after a change.
# Any secret can be kept elsewhere:  app_secret: {env: NAME}  or  app_secret: {file: PATH}

shop:
  # time_zone: localtime        # such as Asia/Kolkata; validity dates and hours are read in it
  # hours: "00:00-24:00"        # such as "Mon-Sat 10:00-20:00, Sun 11:00-17:00"

# The public side. It serves /webhooks/{channel} and /healthz, and nothing else.
webhooks:
  # listen: "127.0.0.1:8080"
  # certificate: certs/fullchain.pem   # with `key`, turns on TLS; SIGHUP reloads both
  # key: certs/privkey.pem
  # public_url: https://shop.example.com   # where the platforms reach it; `doctor` prints callback URLs from it
  # max_connections: 4096
  # read_timeout: 15s           # for one whole request

# The staff side. An address other than loopback needs TLS here or at a proxy.
admin:
  # listen: "127.0.0.1:8081"
  # certificate: certs/fullchain.pem
  # key: certs/privkey.pem
  # behind_tls_proxy: false     # true when a proxy in front provides TLS
  # public_url: https://staff.example.com   # where staff reach this listener
  # max_connections: 2048
  # read_timeout: 15s
  # sign_in_life: 12h           # however busy it is
  # idle_limit: 2h              # a sign-in that nobody uses for this long ends

# Signing in through an OpenID Connect provider. Its redirect URI is PUBLIC_URL/api/v1/oidc/callback.
oidc:
  # issuer: https://id.example.com
  # client_id: countersign
  # client_secret: {env: OIDC_SECRET}
  # label: single sign-on       # the button's name for the provider
  # scopes: openid profile email   # some providers need `groups` added
  # groups_claim: groups
  # admin_groups: owners        # each takes names with commas between; someone in none cannot sign in
  # operator_groups: staff
  # sales_groups: sales         # this and the next make an operator in that team
  # front_desk_groups: desk
  # auditor_groups: auditors

audit:
  # checkpoint_every: 10m       # signs the log's head, if it has grown
  # deliver_every: 24h          # sends the latest checkpoint to the notifiers whose `team` is audit

# Nothing is deleted by age unless it is set here.
retention:
  # messages: 730d              # older messages, drafts and notes; a customer silent for this long is erased
  # media: 90d                  # older files

sending:
  # undo_seconds: 3             # how long an approved message can still be recalled

outbound:
  # timeout: 15s                # for one whole call to a platform
  # ca_file: certs/extra-ca.pem # trusted in addition to the system's authorities
  # proxy: http://user:password@proxy.example:3128   # for https calls to platforms and alert targets

# Each channel's callback URL is https://YOUR-HOST/webhooks/NAME.
channels:
  # shop:
  #   type: whatsapp
  #   phone_number_id: "106540352242922"
  #   business_account_id: "102290129340398"
  #   app_secret: {env: WHATSAPP_APP_SECRET}
  #   verify_token: a-phrase-you-choose
  #   access_token: {env: WHATSAPP_ACCESS_TOKEN}
  #   api_url: https://graph.facebook.com
  #   api_version: v26.0
  #   messages_per_second: 80   # 20 if the number also runs in the phone app
  #   messaging_account_id: "1234567890"   # only if the token spans several accounts on this number
  # oa:
  #   type: wechat
  #   mode: safe                # or compatible; or plaintext, which does not authenticate the body
  #   app_id: wx0123456789abcdef
  #   app_secret: {env: WECHAT_APP_SECRET}
  #   token: {env: WECHAT_TOKEN}
  #   aes_key: {env: WECHAT_AES_KEY}
  #   previous_aes_key: {env: WECHAT_OLD_AES_KEY}   # for a while after changing the key
  #   ai_label: true            # WeChat's grey line under text that a model drafted
  #   api_url: https://api.weixin.qq.com

rates:
  # max_age: 6h                 # an older rate is never drafted, approved or sent

escalations:
  # remind_after: 15m           # unclaimed for this long, it is raised again within the shop's hours
  # warn_before_window: 2h      # and once more, this long before the reply window closes

digest:
  # morning: "09:00"            # the alert that lists the drafts that gathered overnight
  # evening: "20:00"            # the digest, and the day's blocked drafts

drafting:
  # reset_after: 6h             # this much silence ends a conversation's topic and history

# Any OpenAI-compatible server. Without one, drafts are FAQ answers and passages.
model:
  # url: http://127.0.0.1:11434/v1
  # api_key: {env: MODEL_API_KEY}
  # chat: qwen3
  # embeddings: bge-m3
  # embeddings_url: http://127.0.0.1:8090/v1      # if another server makes them
  # embeddings_api_key: {env: EMBEDDINGS_API_KEY} # that server's key
  # transcription: whisper-1    # for voice notes
  # transcription_url: http://127.0.0.1:8091/v1   # if another server makes them
  # transcription_api_key: {env: SPEECH_API_KEY}
  # timeout: 3s                 # then staff get the fallback draft; a later answer can still replace it
  # calls_per_minute: 60
  # max_tokens: 400
  # token_limit_field: max_tokens                 # OpenAI's newer models need max_completion_tokens
  # extra_fields: "{}"          # added to each chat request, such as '{"enable_thinking": false}'

# Where staff alerts go. `team` is sales, front_desk, admin, all, or audit for checkpoints. Each URL is a secret.
notifiers:
  # sales_hook: {type: webhook, team: sales, url: "https://example.com/hook", secret: {env: HOOK_SECRET}}
  # wecom: {type: wecom, team: sales, url: {env: WECOM_URL}}
  # dingtalk: {type: dingtalk, team: sales, url: {env: DINGTALK_URL}, secret: {env: DINGTALK_SECRET}}
  # feishu: {type: feishu, team: sales, url: {env: FEISHU_URL}, secret: {env: FEISHU_SECRET}}
  # slack: {type: slack, team: front_desk, url: {env: SLACK_URL}}
  # telegram: {type: telegram, team: all, token: {env: BOT_TOKEN}, chat_id: "-1001", api_url: https://api.telegram.org}
  # mail:
  #   type: email
  #   team: admin
  #   url: smtp://mail.example.com:587            # STARTTLS is required; or smtps://
  #   from: countersign@example.com
  #   to: owner@example.com, sales@example.com
  #   user: countersign
  #   password: {env: SMTP_PASSWORD}
