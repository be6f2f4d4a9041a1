#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Each command prints its result to standard output, and throws if it fails.
namespace countersign::cli {

using folder = std::filesystem::path;

// init.cpp
struct init_options {
    std::string starter = "empty";
    std::string time_zone;
    std::string hours;
    std::string public_url;
};
void init(const folder& target, const init_options& options);

// serve.cpp
void serve(const folder& home);
void run_sandbox(const folder& home, const std::string& listen);

// people.cpp
struct user_options {
    std::string name;
    std::string role;
    std::vector<std::string> teams;
};
void add_user(const folder& home, const user_options& options, const std::string& password);
std::string create_token(const folder& home, const std::string& name);
// How the audit log names whoever is running this command.
std::string command_line_user();

// audit.cpp
void verify_audit(const folder& home);
void export_audit(const folder& home);

// routing.cpp
void classify(const folder& home);
void check_classifier(const folder& home, const folder& file);
void scan(const folder& home);

// knowledge.cpp
void search_knowledge(const folder& home, const std::string& channel);
void check_knowledge(const folder& home);
void review_knowledge(const folder& home);
void confirm_knowledge(const folder& home, const std::vector<std::string>& ids);
void export_runs(const folder& home);

// doctor.cpp
void doctor(const folder& home);

// notify.cpp
void test_notifiers(const folder& home);

// demo.cpp
void demo(bool stay_up);

}  // namespace countersign::cli
