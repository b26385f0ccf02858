#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

// Numbers and sums as they are written on a board.
namespace coppice::teach {

// To four decimals, or whole if it is whole.
std::string figure(double number);
// "5/14".
std::string fraction(double part, double whole);
// "1 case", "2.5 cases". A new thing needs a line in the definition to be translated.
std::string amount(double count, std::string_view thing);
// A p-value from its natural logarithm: "0.0253", "3.1e−12".
std::string chanceText(double logChance);
// Terms with a sign between them. Of many, the middle ones are left out.
std::string joined(std::vector<std::string> terms, std::string_view between);
// The start of a long text.
std::string shortened(std::string text);

// "−9/14 log₂ 9/14 − 5/14 log₂ 5/14".
std::string entropyWorking(std::span<const double> counts);
// "1 − (9/14)² − (5/14)²".
std::string giniWorking(std::span<const double> counts);

// The weight that is not of the commonest class.
double mistakesIn(std::span<const double> counts);

}  // namespace coppice::teach
