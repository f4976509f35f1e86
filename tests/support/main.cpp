#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <cstdlib>
#include <fstream>
#include <string>

#include <doctest/doctest.h>

namespace {

/// Appends a line "passed|failed|skipped NAME" for each test case to the file that
/// SIXFOLD_TEST_RESULTS names, from which `./run test` counts its closing line.
class ResultLog : public doctest::IReporter {
 public:
  explicit ResultLog(const doctest::ContextOptions& /*options*/) {
    if (const char* path = secure_getenv("SIXFOLD_TEST_RESULTS")) file_.open(path, std::ios::app);
  }

  void test_case_start(const doctest::TestCaseData& test) override { name_ = test.m_name; }
  void test_case_end(const doctest::CurrentTestCaseStats& stats) override {
    write(stats.testCaseSuccess ? "passed" : "failed");
  }
  void test_case_skipped(const doctest::TestCaseData& test) override {
    name_ = test.m_name;
    write("skipped");
  }

  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_exception(const doctest::TestCaseException&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData&) override {}
  void log_message(const doctest::MessageData&) override {}

 private:
  void write(const std::string& result) { file_ << result + " " + name_ + "\n" << std::flush; }

  std::ofstream file_;
  std::string name_;
};

}  // namespace

REGISTER_LISTENER("results", 1, ResultLog);
