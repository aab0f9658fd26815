#include <random>

#include <fmt/format.h>

#include "dataset.hpp"
#include "support/saved_forms.hpp"
#include "support/support.hpp"
#include "swarm.hpp"

namespace dataviz {
namespace {

namespace test = gnomon::test;

struct ByYear : Dataset {
  std::map<int, std::vector<Record>> years;
};

class Csv : public testing::Test {
 protected:
  Table table_of(std::string_view text, char decimal_mark = '.') {
    return read_csv(folder_.write("Städte 1.CSV", text), decimal_mark);
  }
  /// With the columns a, b and c on the axes.
  ByYear read(std::string_view text, char decimal_mark = '.') {
    const Table table = table_of(text, decimal_mark);
    const Wishes wishes{{role::x, "a"},
                        {role::y, "b"},
                        {role::z, "c"},
                        {role::color, "none"},
                        {role::time, "year"}};
    ByYear data{dataset_of(table, choose_columns(table, wishes))};
    for (const Step& step : data.steps) data.years[std::stoi(step.label)] = step.records;
    return data;
  }
  /// The titles of the columns that get a role.
  std::string guesses(std::string_view text, const Wishes& wishes = {}) {
    const Table table = table_of(text);
    const Choice choice = dataset_of(table, choose_columns(table, wishes)).choice;
    std::string all;
    for (std::size_t use = 0; use < choice.size(); ++use) {
      if (const auto column = choice.at(use))
        all += fmt::format("{}={} ", role::names.at(use), table.columns[*column].title);
    }
    return all;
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
    const ByYear data = read(text);
    EXPECT_EQ(data.years, expected) << text;
    EXPECT_EQ(data.names, (std::vector<std::string>{"Ås, N", "B"}));
    EXPECT_EQ(data.measures, (std::array<std::string, value_count>{"a", "b", "c"}));
  }
}

TEST_F(Csv, LineEndsAndTheLocaleChangeNothing) {
  const test::CommaLocale german;
  for (const std::string& bytes : test::saved_forms("id\tyear\ta\tb\tc\nÅs\t2000\t1.5\t2\t3\n")) {
    const ByYear data = read(bytes);
    EXPECT_EQ(data.years.at(2000), (std::vector<Record>{{0, 0, {1.5, 2, 3}}}));
    EXPECT_EQ(data.names, std::vector<std::string>{"Ås"});
  }
}

TEST_F(Csv, AccentsMatchInAnyCaseAndFormAcrossJoinedFiles) {
  const std::string header = "\xEF\xBB\xBFid,year,group,a,b,c\n";
  const ByYear data = read(header + "\u00C5s,2000,\u00C9t\u00E9,1,2,3\n" + header +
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
    EXPECT_EQ(guesses(title + ",id,year,a,b,c\n0,A,1,1,2,3"), "x=a y=b color=c time=year id=id ");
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
  EXPECT_TRUE(test::throws_error([&] { read("id\nA\n"); }, {"header"}));
  EXPECT_TRUE(test::throws_error([&] { read("id,a,b,c\nA,1,2,3"); }, {"year", "id, a, b, c"}));
  EXPECT_TRUE(test::throws_error([&] { guesses("a,b\nA,B"); }, {"numbers"}));
  EXPECT_TRUE(refuses("A;1;1;2;3\n\xC5s;1;1;2;3", {"line 3", "UTF-8"}));
  EXPECT_TRUE(test::throws_error([&] { read({"\xFF\xFEi\0d\0", 6}); }, {"UTF-8"}));
}

TEST_F(Csv, ABubbleChartIsGuessedFromTheValuesWhateverTheTitles) {
  const std::string rows =
      "A,North,1952,28.8,8425333,779.4\nA,North,1957,30.3,9240934,820.8\n"
      "B,South,1952,55.5,60011,108382.3\nB,South,1957,58.0,61325,113523.1\n"
      "C,South,1952,44.0,556263527,400.4\nC,South,1957,50.5,637408000,575.9\n";
  EXPECT_EQ(guesses("country,continent,year,lifeExp,pop,gdpPercap\n" + rows),
            "x=gdpPercap y=lifeExp size=pop color=continent group=continent time=year id=country ");
  const std::string nameless = "p,q,r,s,t,u\n" + rows;
  EXPECT_EQ(guesses(nameless), "x=u y=s size=t color=q group=q time=r id=p ");
  EXPECT_EQ(guesses(nameless, {{role::x, "T"}, {role::group, "none"}, {role::color, "u"}}),
            "x=t y=s size=u color=u time=r id=p ");
}

TEST_F(Csv, TablesWithoutIdsOrStepsOpenToo) {
  const std::string prices = "day,price\n2020-01-01,3\nJul 1 2020,4\n";
  EXPECT_EQ(guesses(prices), "x=day y=price color=price ");
  const Table table = table_of(prices);
  const Dataset data = dataset_of(table, choose_columns(table));
  ASSERT_EQ(data.steps.size(), 1);
  EXPECT_EQ(data.steps[0].records.at(1).values[role::x], 2020.5);
  EXPECT_EQ(data.names.at(1), "Row 2");
  EXPECT_EQ(
      guesses("name,zip code,street,latitude,longitude\nA,1,2 Elm St.,5,6\nB,2,9 Oak St.,7,8"),
      "x=longitude y=latitude color=latitude id=name ");
}

TEST(Swarm, NoTwoDiscsOverlap) {
  std::mt19937 random(3);
  std::uniform_real_distribution<float> share;
  for (const bool exact : {true, false}) {
    std::vector<Bee> bees(400);
    for (Bee& bee : bees) {
      bee = {std::round(share(random) * 40) / 10, exact ? 0.02F + 0.2F * share(random) : 0.07F};
    }
    const std::vector<Bee> before = bees;
    exact ? swarm_exactly(bees) : swarm_in_rows(bees);
    float deepest_overlap = 0;
    for (std::size_t i = 0; i < bees.size(); ++i) {
      EXPECT_NEAR(bees[i].height, before[i].height, exact ? 0 : 0.0351);
      for (const Bee& other : std::span(bees).first(i)) {
        const float apart =
            std::hypot(bees[i].height - other.height, bees[i].offset - other.offset);
        deepest_overlap =
            std::max(deepest_overlap, (bees[i].diameter + other.diameter) / 2 - apart);
      }
    }
    EXPECT_LT(deepest_overlap, 1e-5);
    EXPECT_LT(reach_of(bees), 1.6);
  }
}

}  // namespace
}  // namespace dataviz
