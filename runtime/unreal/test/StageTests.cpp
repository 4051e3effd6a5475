#include "Fakes.h"

#include "WbpsmSnapshot.h"

#include <random>

static size_t CountOf(const std::string &Text, const std::string &Wanted) {
	size_t Count = 0;
	for (size_t At = Text.find(Wanted); At != std::string::npos; At = Text.find(Wanted, At + 1)) {
		Count++;
	}
	return Count;
}

TEST(AnIdleScreenSleepsUntilItsDeadline) {
	Game G;
	const FakeRef W = G.Build("Toast");
	const auto Running = G.Start("Toast", W);
	G.Run(0.1);
	const wbpsm_screen *Runtime = Running->Use().GetScreen();
	G.Run(4.8);
	EXPECT(wbpsm_time(Runtime) < 0.11);
	G.Run(0.1);
	EXPECT((*W)["Root"].Has(Attribute::RenderOpacity, {0}));
	G.Run(20);
	EXPECT(wbpsm_time(Runtime) < 6.2 && std::abs(wbpsm_time_in_state(Running->Use()) - 20) < 1e-6);
}

// That is all that the node Machine Tick does.
TEST(UsingAScreenInEveryFrameAddsNoTime) {
	Game G;
	const auto Running = G.Start("Toast", G.Build("Toast"));
	for (int Frame = 0; Frame < 30; Frame++) {
		Running->Use();
		G.Run(0.1);
		Running->Use();
	}
	EXPECT(std::abs(wbpsm_time_in_state(Running->Use()) - 3) < 1e-6);
}

TEST(OnlyAScreenThatFollowsGameTimePausesWithTheGame) {
	Game G;
	const auto Toast = G.Start("Toast", G.Build("Toast")), Cooldown = G.Start("Cooldown", G.Build("Cooldown"));
	G.Speed = 0;
	G.Run(6);
	EXPECT(StateOf(Toast) == "Gone" && wbpsm_time_in_state(Cooldown->Use()) == 0);
	G.Speed = 0.5;
	G.Run(9.9);
	EXPECT(StateOf(Cooldown) == "Shown");
	G.Run(0.1);
	EXPECT(StateOf(Cooldown) == "Gone");
}

TEST(ATimelinePlaysPausesAndSeeks) {
	Game G;
	const auto Running = G.Start("Intro", G.Build("Intro"));
	Running->SetPaused(true);
	G.Run(3);
	EXPECT(StateOf(Running) == "Shown");
	Running->SetPaused(false);
	G.Run(1.1);
	EXPECT(StateOf(Running) == "Gone");
	Running->SeekToFrame(3, false);
	EXPECT(StateOf(Running) == "Shown" && wbpsm_frame(Running->Use().GetScreen()) == 3);
	G.Run(1);
	EXPECT(StateOf(Running) == "Gone" && G.Warnings.empty());
}

TEST(ARepublishedPackKeepsTheState) {
	Game G;
	const FakeRef W = G.Build("Toast");
	const auto Running = G.Start("Toast", W);
	G.Run(7);
	G.Content.Now += 10;
	G.Content.Reads = 0;
	G.Run(1);
	EXPECT(G.Content.Reads == 0);
	Disk::File &File = G.Content.Files["Toast.wbpack"];
	File = {"not a pack", G.Content.Now};
	G.Run(1);
	EXPECT(Take(G.Warnings).size() == 1 && StateOf(Running) == "Gone");
	File.Bytes = PackBytes("Cooldown");
	G.Run(0.3);
	EXPECT(StateOf(Running) == "Gone" && wbpsm_time_in_state(Running->Use()) > 4);
	EXPECT((*W)["Root"].Has(Attribute::RenderAngle, {45}) && (*W)["Root"].Has(Attribute::RenderOpacity, {1}));
}

TEST(APackIsFoundWhateverItsCaseOrElseReported) {
	Game G;
	const FakeRef W = NewWidget("UserWidget");
	G.Content.Files["UI/Toast.wbpack"].Bytes = PackBytes("Toast");
	EXPECT(G.Screens->GetPacks().Names() == Strings{"UI/Toast"} && G.Start("ui/toast", W));
	EXPECT(!G.Start("Toast", W) && G.Warnings == Strings{"Content/Wbpsm/Toast.wbpack: there is no such pack. Publish it from wbpsm."});
}

TEST(ARecordingStaysLiveAndEndsWithItsScreen) {
	Game G;
	G.bRecords = true;
	auto Running = G.Start("Toast", G.Build("Toast"));
	G.Run(10);
	const std::string &Bytes = G.Saved.Files.at("Toast-run-1.wbprec").Bytes;
	const size_t Before = CountOf(Bytes, "\n");
	G.Run(11);
	const size_t Beats = CountOf(Bytes, "\n") - Before;
	EXPECT(Beats >= 10 && Beats <= 11 && CountOf(Bytes, "Destroy") == 0);
	Running.reset();
	G.Run(0.1);
	EXPECT(CountOf(Bytes, "Destroy") == 1 && Bytes.back() == '\n');
}

TEST(RecordingsKeepToTheirLimits) {
	Game G({2, 3, 2000, 5000});
	G.bRecords = true;
	G.Saved.Files = {{"Oldest.wbprec", {"x", 1}}, {"Old.wbprec", {std::string(4500, 'x'), 2}}, {"Running.wbprec", {"x", G.Saved.Now}}};
	const FakeRef W = G.Build("Toast");
	const auto First = G.Start("Toast", W), Second = G.Start("Toast", W), Third = G.Start("Toast", W);
	EXPECT(G.Saved.Files.size() == 4 && G.Saved.Files.count("Oldest.wbprec") == 0 && Take(G.Warnings).size() == 1);
	G.Run(200);
	const std::string &Bytes = G.Saved.Files.at("Toast-run-1.wbprec").Bytes;
	EXPECT(G.Saved.Files.count("Old.wbprec") == 0 && G.Saved.Files.count("Running.wbprec") == 1);
	EXPECT(Bytes.size() > 1900 && Bytes.size() <= 2000 && Bytes.back() == '\n' && G.Warnings.size() == 2);
}

TEST(AScreenOutlivesItsStage) {
	Game G;
	const auto Running = G.Start("Menu", G.Build("Menu"));
	G.Screens.reset();
	Running->Recycle();
	Running->SetShown(true);
	Running->SeekToFrame(1, true);
	EXPECT(StateOf(Running).empty() && SaveSnapshot(Running->Use()).empty() && Running->AvailableStates({}).empty());
	EXPECT(wbpsm_go_to(Access(nullptr, {}), "Idle") == WBPSM_NOT_RUNNING);
}

// The game's code can do anything from any delegate, function or setter. The sanitizers find what that would break, and afterwards
// nothing of the screens may remain.
TEST(RandomUseFromEveryCallback) {
	const char *const Names[] = {"Menu", "Shop", "Button", "Both", "Intro", "Everything"};
	for (unsigned Seed = 0; Seed < 24; Seed++) {
		std::mt19937 Random(Seed);
		Game G;
		G.bRecords = true;
		const std::string Name = Names[Seed % std::size(Names)];
		const FakeRef W = G.Build(Name);
		std::shared_ptr<Screen> Running = G.Start(Name, W);
		int Budget = 0;
		const auto Act = [&] {
			const std::shared_ptr<Screen> Now = Running;
			if (Budget-- <= 0) {
				return;
			}
			const Strings States = AllListedNames(Now->GetPack(), WBPSM_STATES);
			const FakeWidget &Part = *std::next(W->Named.begin(), Random() % W->Named.size())->second;
			const bool bFlag = Random() % 3 > 0;
			switch (Random() % 14) {
			case 0: Now->Close(bFlag), Running = G.Start(Name, W); break;
			case 1: Now->Recycle(); break;
			case 2: Now->SetShown(bFlag, G.Input); break;
			case 3: G.Screens->SetHovered({Part.PathTo()}); break;
			case 4: G.Screens->SetFocused({Part.PathTo()}); break;
			case 5: G.Screens->PressHovered(0, bFlag); break;
			case 6: Now->SeekToFrame(Random() % 60, bFlag); break;
			case 7: RestoreSnapshot(Now->Use(), SaveSnapshot(Now->Use())); break;
			case 8: G.Content.Files[Name + ".wbpack"].Bytes = PackBytes(bFlag ? Name : Names[Random() % std::size(Names)]); break;
			case 9:
			case 10: G.Run(0.3); break;
			default: Now->RequestAndWait({}, {States[Random() % States.size()], bFlag}); break;
			}
		};
		G.OnEvent = [&](const wbpsm_event &) { Act(); };
		for (const auto &Pair : W->Named) {
			Pair.second->Functions["OnWrite"] = [&](const auto &) { return Act(), true; };
		}
		for (int Step = 0; Step < 100; Step++) {
			Budget = 1 + Random() % 4;
			Act();
		}
		Budget = 0;
		Running.reset();
		EXPECT(G.Screens->IsEmpty() && G.Mapped.empty() && G.GameClock->Deadlines.empty());
	}
}
