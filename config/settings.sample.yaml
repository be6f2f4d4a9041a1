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

sending:
  # undo_seconds: 3             # how long an approved message can still be recalled

outbound:
  # timeout: 15s                # for one whole call to a platform
  # ca_file: certs/extra-ca.pem # trusted in addition to the system's authorities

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
  # oa:
  #   type: wechat              # set the account to safe mode
  #   app_id: wx0123456789abcdef
  #   app_secret: {env: WECHAT_APP_SECRET}
  #   token: {env: WECHAT_TOKEN}
  #   aes_key: {env: WECHAT_AES_KEY}
  #   api_url: https://api.weixin.qq.com

# Checked, but not called: every draft is fixed text or a person's own.
model:
  # url: http://127.0.0.1:11434/v1
  # chat: qwen3
