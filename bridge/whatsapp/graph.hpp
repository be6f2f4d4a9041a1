#pragma once

#include "bridge/channel.hpp"

namespace countersign::whatsapp {

// The calls that a number makes to Meta's Graph API.
class graph_api {
public:
    explicit graph_api(const section& own);

    task<send_outcome> send(const approved_message& approved, const std::string& file,
                            http::client& client) const;
    task<download> fetch_media(std::string platform_id, std::filesystem::path save_to,
                               http::client& client) const;
    task<result<std::vector<message_template>>> list_templates(http::client& client) const;
    task<std::string> check_access(http::client& client) const;

private:
    http::call call_to(std::string method, std::string_view path) const;

    std::string channel_;
    std::string api_url_;
    std::string version_;
    std::string number_id_;
    std::string business_account_id_;
    std::string messaging_account_id_;
    std::string access_token_;
};

}  // namespace countersign::whatsapp
