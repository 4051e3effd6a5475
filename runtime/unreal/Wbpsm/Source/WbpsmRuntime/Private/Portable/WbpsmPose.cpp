#include "WbpsmPose.h"

#include <algorithm>
#include <cfloat>
#include <cstring>

namespace Wbpsm {

static bool IsAnimated(const wbpsm_pack *Pack, int Part, int Property) {
	return (wbpsm_info(Pack)->parts[Part].animated >> Property & 1u) != 0;
}

static bool HasNumbers(Attribute Which) { return Which != Attribute::Text && Which != Attribute::Image; }

// A nested widget and its frame can be one widget in UMG, so each needs the other's rest values.
static std::vector<bool> PartsThatCount(const wbpsm_pack *Pack, const Tree &Widgets) {
	const wbpsm_pack_info &Info = *wbpsm_info(Pack);
	std::vector<bool> Counts(static_cast<size_t>(Info.part_count));
	for (int Part = 0; Part < Info.part_count; Part++) {
		const int Parent = Info.parts[Part].parent;
		Counts[static_cast<size_t>(Part)] = Info.parts[Part].animated != 0;
		if (Parent >= 0 && Widgets.Part(Part).bIsRoot && (Info.parts[Part].animated | Info.parts[Parent].animated) != 0) {
			Counts[static_cast<size_t>(Part)] = Counts[static_cast<size_t>(Parent)] = true;
		}
	}
	return Counts;
}

Pose::Pose(const wbpsm_pack *Pack, const Tree &Widgets, const WarningSink &Warn) {
	const std::vector<bool> Counts = PartsThatCount(Pack, Widgets);
	std::map<std::pair<const void *, Attribute>, size_t> Indexes;
	const auto AddSources = [&](int Part, wbpsm_property Property, bool bIsAnimated) {
		const FoundPart &Found = Widgets.Part(Part);
		const std::vector<Route> Routes = RoutesFor(Pack, Found, Part, Property);
		// Parts without an owner are in the entries of a list, which come and go.
		if (bIsAnimated && Routes.empty() && Found.Owner) {
			const std::string Name = wbpsm_info(Pack)->parts[Part].name;
			Warn(Found.Target ? "UMG cannot show the " + std::string(wbpsm_property_name(Property)) + " of " + Name + "."
							  : "There is no widget named " + Name + ", so it is not animated.");
		}
		for (const Route &Through : Routes) {
			const auto Key = std::make_pair(Through.Target->Identity(), Through.To);
			if (bIsAnimated && Indexes.emplace(Key, Channels.size()).second) {
				Channels.push_back({Through.Target, Found.Owner ? Found.Owner : Through.Target, Through.To, {}});
				MarkStale(Channels.size() - 1);
			}
			const auto Known = Indexes.find(Key);
			if (Known != Indexes.end()) {
				Channels[Known->second].Sources.push_back({Part, Property, Through, NumbersOf(wbpsm_rest_value(Pack, Part, Property))});
				ChannelsOfProperty.emplace(std::make_pair(Part, Property), Known->second);
			}
		}
	};
	for (const bool bIsAnimated : {true, false}) {
		for (int Part = 0; Part < wbpsm_info(Pack)->part_count; Part++) {
			for (int Property = 0; Counts[static_cast<size_t>(Part)] && Property < WBPSM_PROPERTY_COUNT; Property++) {
				if (IsAnimated(Pack, Part, Property) == bIsAnimated) {
					AddSources(Part, static_cast<wbpsm_property>(Property), bIsAnimated);
				}
			}
		}
	}
	for (Channel &Each : Channels) {
		Each.bIsRelative = std::all_of(Each.Sources.begin(), Each.Sources.end(),
			[&](const Source &From) { return From.Through.bIsRelative || !IsAnimated(Pack, From.Part, From.Property); });
	}
}

void Pose::MarkStale(size_t Index) {
	if (!std::exchange(Channels[Index].bIsStale, true)) {
		Stale.push_back(Index);
	}
}

void Pose::Invalidate() {
	for (size_t Index = 0; Index < Channels.size(); Index++) {
		MarkStale(Index);
	}
}

void Pose::Apply(wbpsm_screen *Screen) {
	wbpsm_part_value Change;
	while (wbpsm_next_change(Screen, &Change)) {
		const auto Range = ChannelsOfProperty.equal_range(std::make_pair(Change.part, Change.property));
		std::for_each(Range.first, Range.second, [&](const auto &Pair) { MarkStale(Pair.second); });
	}
	for (size_t Next = 0; Next < Stale.size(); Next++) {
		Channel &Each = Channels[Stale[Next]];
		HasNumbers(Each.To) ? WriteNumbers(Each, Screen) : WriteText(Each, Screen);
		Each.bIsStale = false;
	}
	Stale.clear();
}

static double Merge(Attribute Which, size_t Index, double A, double B) {
	switch (Which) {
	case Attribute::RenderAngle:
	case Attribute::RenderTranslation:
	case Attribute::RenderShear: return A + B;
	case Attribute::RenderOpacity:
	case Attribute::RenderScale:
	case Attribute::IsEnabled:
	case Attribute::ColorAndOpacity:
	case Attribute::BrushColor:
	case Attribute::StyleTint:
	case Attribute::LetterTint:
	case Attribute::ContentColor: return A * B;
	case Attribute::Visibility: return Index == 0 ? A * B : (std::max)(A, B);
	default: return A; // the sources that are animated come first
	}
}

// Returns the attribute's value now or, without a screen, at rest.
Numbers Pose::Combine(const Channel &Each, wbpsm_screen *Screen) {
	Numbers Result{};
	std::array<bool, 4> IsSet{};
	for (const Source &From : Each.Sources) {
		const Numbers Now = Screen ? NumbersOf(wbpsm_current_value(Screen, From.Part, From.Property)) : From.Rest;
		for (int Offset = 0; Offset < From.Through.Count; Offset++) {
			const size_t In = static_cast<size_t>(From.Through.FirstFrom + Offset),
						 Out = static_cast<size_t>(From.Through.FirstTo + Offset);
			const bool bDivides = From.Rest[In] != 0 && (From.Through.bIsRelative || Each.bIsRelative);
			const double Number = bDivides ? Now[In] / From.Rest[In] : Now[In];
			Result[Out] = IsSet[Out] ? Merge(Each.To, Out, Result[Out], Number) : Number;
			IsSet[Out] = true;
		}
	}
	return Result;
}

// UMG keeps a visibility in one value, so a hidden widget forgets whether the pointer could reach it.
std::optional<Numbers> Pose::ReadShown(Channel &Each) {
	std::optional<Numbers> Shown = Each.Target->Read(Each.To);
	if (Shown && Each.To == Attribute::Visibility) {
		double &HitTest = (*Shown)[2];
		if ((*Shown)[0] == 0) {
			// In the editor, a panel lets the pointer through without being told to.
			const bool bIsPanel = Each.Target->Kind() == WidgetKind::Panel || Each.Target->Kind() == WidgetKind::UserWidget;
			const double AtRest = Combine(Each, nullptr)[2];
			HitTest = Each.LastHitTest.value_or(bIsPanel && AtRest == 0 ? static_cast<double>(WBPSM_SELF_HIT_TEST_INVISIBLE) : AtRest);
		}
		Each.LastHitTest = HitTest;
	}
	return Shown;
}

void Pose::WriteNumbers(Channel &Each, wbpsm_screen *Screen) {
	const std::optional<Numbers> Shown = ReadShown(Each);
	if (!Shown) {
		return;
	}
	const Numbers Now = Combine(Each, Screen), Rest = Combine(Each, nullptr);
	const bool bIsOverride = Each.To == Attribute::Size || Each.To == Attribute::MinDesiredSize || Each.To == Attribute::MaxDesiredSize;
	Numbers Wanted = *Shown;
	for (size_t Index = 0; Index < Wanted.size(); Index++) {
		// Whatever hides a widget also decides whether it collapses.
		const bool bIsImplied = Each.To == Attribute::Visibility && Index == 1 && Each.IsMoved[0];
		if (!Each.IsMoved[Index] && (bIsImplied || Now[Index] != Rest[Index])) {
			Each.IsMoved[Index] = true;
			Each.Original[Index] = (*Shown)[Index];
		}
		if (!Each.IsMoved[Index]) {
			continue;
		}
		const double Largest = FLT_MAX;
		Wanted[Index] = std::clamp(Each.bIsRelative ? Now[Index] * Each.Original[Index] : Now[Index], -Largest, Largest);
		// To wbpsm a size of 0 is no size, unless the widget has an override of its own.
		if (bIsOverride && Wanted[Index] <= 0) {
			Wanted[Index] = Each.Original[Index] < 0 || Each.To == Attribute::MaxDesiredSize ? -1 : 0;
		}
	}
	if (Wanted != *Shown) {
		Each.LastHitTest = Wanted[2];
		Each.Target->Write(Each.To, Wanted);
	}
}

void Pose::Show(const Channel &Each, const std::optional<std::string> &Text) {
	Each.To == Attribute::Text ? Each.Target->ShowText(Text, *Each.Owner) : Each.Target->ShowImage(Text);
}

void Pose::WriteText(Channel &Each, wbpsm_screen *Screen) {
	const Source &From = Each.Sources.front();
	const char *Now = wbpsm_current_value(Screen, From.Part, From.Property).text;
	const bool bIsAtRest = std::strcmp(Now, wbpsm_rest_value(wbpsm_pack_of(Screen), From.Part, From.Property).text) == 0;
	if (!bIsAtRest || Each.IsMoved[0]) {
		Each.IsMoved[0] = true;
		Show(Each, bIsAtRest ? std::nullopt : std::optional<std::string>(Now));
	}
}

void Pose::Restore() {
	for (Channel &Each : Channels) {
		const std::array<bool, 4> WasMoved = std::exchange(Each.IsMoved, {});
		std::optional<Numbers> Shown = ReadShown(Each);
		if (!Shown || WasMoved == Each.IsMoved) {
			continue;
		}
		for (size_t Index = 0; Index < WasMoved.size(); Index++) {
			(*Shown)[Index] = WasMoved[Index] ? Each.Original[Index] : (*Shown)[Index];
		}
		HasNumbers(Each.To) ? Each.Target->Write(Each.To, *Shown) : Show(Each, std::nullopt);
	}
}

} // namespace Wbpsm
