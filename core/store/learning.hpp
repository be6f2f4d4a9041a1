#pragma once

#include "core/conversation/records.hpp"
#include "core/routing/intent_model.hpp"

// What the shop has taught the router and vouched for in its knowledge.
namespace countersign::store {

class connection;

struct router_state {
    bytes base;           // digest of the shipped model that it was made under
    bytes tried;          // digest of the examples last trained on
    std::string refusal;  // why that model was not put in service
    bytes weights;        // of the last one that was; empty if none
};

void add_correction(connection& db, row_id message_id, intent corrected);
std::vector<example> corrections(connection& db);
// Changes whenever the corrections do.
std::int64_t corrections_mark(connection& db);
std::optional<router_state> load_router(connection& db);
void save_router(connection& db, const router_state& state);

void add_confirmation(connection& db, const std::string& digest, const std::string& by, instant now);
std::optional<instant> confirmed_at(connection& db, const std::string& digest);

void remember_source(connection& db, const std::string& source);
std::vector<std::string> knowledge_history(connection& db);

void add_embedding(connection& db, const bytes& key, const bytes& vector);
std::optional<bytes> find_embedding(connection& db, const bytes& key);

}  // namespace countersign::store
