#include "dataset.hpp"
#include "support/saved_forms.hpp"
#include "support/support.hpp"

namespace dataviz {
namespace {

namespace test = gnomon::test;

class Csv : public testing::Test {
 protected:
  Dataset read(std::string_view text, char decimal_mark = '.') {
    return read_csv(folder_.write("Städte 1.CSV", text), decimal_mark);
  }
  testing::AssertionResult refuses(const std::string& rows,
                                   std::initializer_list<std::string_view> parts) {
    return test::throws_error([&] { read("id;year;a;b;c\n" + rows); }, parts);
  }

 private:
  test::TempFolder folder_;
};

TEST_F(Csv, GivesTheSameRecordsHoweverItWasSaved) {
  const std::map<int, std::vector<Record>> expected{
      {2000, {{0, 0, {1.5, -2, 3000}}, {1, 1, {4, 5, 6}}}}, {2001, {{1, 1, {7, 8, 9}}}}};
  for (const std::string_view text : {
           "id,year,group,a,b,c\n\"Ås, N\",2000,x,1.5,-2,3e3\nB,2000,y,4,5,6\nB,2001,y,7,8,9\n",
           "\xEF\xBB\xBFID;Year;GROUP;a;b;c\r\nÅs, N;2000;x;1.5;-2;3000\r\n\r\n;;;;;\r\n"
           "B;2000;y;4;5;6;\r\nB;2001;Y;7;8;9",
           "Report\r\ra\tb\t Name \tyear\tgroup\tc\tnote\r1.5\t-2\tÅs, N\t2000\tx\t3000\t\"1\r2\"\r"
           "+4\t 5 \tB\t2000.0\ty\t6\r7\t8\tB\t2001\ty\t9\r",
       }) {
    const Dataset data = read(text);
    EXPECT_EQ(data.years, expected) << text;
    EXPECT_EQ(data.names, (std::vector<std::string>{"Ås, N", "B"}));
    EXPECT_EQ(data.measures, (std::array<std::string, 3>{"a", "b", "c"}));
  }
}

TEST_F(Csv, LineEndsAndTheLocaleChangeNothing) {
  const test::CommaLocale german;
  for (const std::string& bytes : test::saved_forms("id\tyear\ta\tb\tc\nÅs\t2000\t1.5\t2\t3\n")) {
    const Dataset data = read(bytes);
    EXPECT_EQ(data.years.at(2000), (std::vector<Record>{{0, 0, {1.5, 2, 3}}}));
    EXPECT_EQ(data.names, std::vector<std::string>{"Ås"});
  }
}

TEST_F(Csv, AccentsMatchInAnyCaseAndFormAcrossJoinedFiles) {
  const std::string header = "\xEF\xBB\xBFid,year,group,a,b,c\n";
  const Dataset data = read(header + "\u00C5s,2000,\u00C9t\u00E9,1,2,3\n" + header +
                            "A\u030As,2001,e\u0301te\u0301,1e-320,2,3\n");
  EXPECT_EQ(data.names, std::vector<std::string>{"\u00C5s"});
  EXPECT_EQ(data.groups, std::vector<std::string>{"\u00C9t\u00E9"});
  EXPECT_EQ(data.years.at(2001), (std::vector<Record>{{0, 0, {0, 2, 3}}}));
}

TEST_F(Csv, NamesTheLineOfTwoSignsAnEndlessNameOrAnotherEncoding) {
  EXPECT_TRUE(refuses("x;2000;+-5;2;3\n", {"line 2", "not a plain number"}));
  EXPECT_TRUE(refuses(std::string(2000, 'x') + ";2000;1;2;3\n", {"line 2", "1000 bytes"}));
  EXPECT_TRUE(test::throws_error([&] { read("id;year;a;b;c\r\xC5s"); }, {"line 2", "UTF-8"}));
}

TEST_F(Csv, ACommaInANumberIsNeverGuessedAt) {
  EXPECT_TRUE(refuses("A;2000;1,234;2;3", {"line 2", "1,234", "--decimal-comma"}));
  EXPECT_EQ(read("id;year;a;b;c\nA;2000;1,25;2;3", ',').years[2000][0].values[0], 1.25);
  EXPECT_TRUE(test::throws_error([&] { read("id;year;a;b;c\nA;2000;1.250;2;3", ','); }, {"1.250"}));
}

TEST_F(Csv, APointThatMayMarkThousandsIsNeverGuessedAt) {
  EXPECT_TRUE(refuses("A;2000;950;74;910\nB;2000;21.000;78;48.125", {"line 3", "21.000"}));
  EXPECT_TRUE(
      test::throws_error([&] { read("id\tyear\ta\tb\tc\nA\t1\t21.000\t78\t3"); }, {"21.000"}));
  EXPECT_EQ(read("id;year;a;b;c\nA;1;21.000;0.125;3").years[1][0].values[0], 21);
  EXPECT_EQ(read("id\tyear\ta\tb\tc\nA\t1\t21.000\t1.250\t3.000").years[1][0].values[0], 21);
  EXPECT_EQ(read("id,year,a,b,c\nA,1,21.000,2,3").years[1][0].values[0], 21);
}

TEST_F(Csv, AStrayQuoteLosesNoRowInSilence) {
  for (const char* first : {"\"Old\" Town;1;1;2;3", "\"Old;1;1;2;3", "A;1;1;2;\"3"}) {
    EXPECT_TRUE(refuses(std::string(first) + "\nB;1;4;5;6\n\"Port; New\";1;7;8;9\nE;1;1;2;3",
                        {"line 2", "quotation mark"}));
  }
  EXPECT_TRUE(refuses("\"Old;1;1;2;3\nPipe 5\";1;4;5;6", {"line 2", "quotation mark"}));
  EXPECT_EQ(read("id;year;a;b;c\n5\" pipe;1;1;2;3\n\"a;\"\"b\";1;1;2;3").names,
            (std::vector<std::string>{"5\" pipe", "a;\"b"}));
}

TEST_F(Csv, RowNumbersAreNoMeasure) {
  for (const std::string title : {"Unnamed: 0", "", "...1"}) {
    EXPECT_EQ(read(title + ",id,year,a,b,c\n0,A,1,1,2,3").measures[0], "a");
  }
}

TEST_F(Csv, RowsWithMissingValuesAreLeftOutWithOneWarning) {
  const test::LogCapture log;
  EXPECT_EQ(read("id,year,a,b,c\nA,1,1,2,3\nB,1,N/A,2,3\nC,1,1,2\n").years[1].size(), 1);
  EXPECT_EQ(log.count_containing("line 3: a is missing; rows left out: 2"), 1);
}

TEST_F(Csv, FaultsNameTheirLineAndCause) {
  EXPECT_TRUE(refuses("A;1;1;2;3\r\n\r\nA;1;4;5;6", {"Städte 1.CSV", "line 4", "twice"}));
  EXPECT_TRUE(refuses("A;1;1;2 kg;3", {"line 2", "b is \"2 kg\""}));
  EXPECT_TRUE(refuses("A;1;1;2;3;4", {"line 2", "6 cells"}));
  EXPECT_TRUE(refuses("A;1;1;2;3\n\"B;1;1;2;3\nC;1;1;2;3", {"line 3", "never closed"}));
  EXPECT_TRUE(refuses("", {"no complete record"}));
  EXPECT_TRUE(test::throws_error([&] { read("id,a,b,c\n"); }, {"header", "year"}));
  EXPECT_TRUE(refuses("A;1;1;2;3\n\xC5s;1;1;2;3", {"line 3", "UTF-8"}));
  EXPECT_TRUE(test::throws_error([&] { read({"\xFF\xFEi\0d\0", 6}); }, {"UTF-8"}));
}

}  // namespace
}  // namespace dataviz
