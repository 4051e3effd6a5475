#include "WbpsmRecordings.h"

#include <algorithm>
#include <utility>

namespace Wbpsm {

static const char *const RecordingExtension = ".wbprec";

Recordings::Recordings(std::unique_ptr<Folder> InFolder, std::string InSession, WarningSink InWarn, RecordingLimits InLimits)
	: Files(std::move(InFolder)), Session(std::move(InSession)), Warn(std::move(InWarn)), Limits(InLimits) {}

void Recordings::WarnOnce(const std::string &Message) {
	if (std::exchange(LastWarning, Message) != Message) {
		Warn(Message);
	}
}

bool Recordings::MakeRoom(size_t NewFiles, int64_t NewBytes) {
	if (!Finished) {
		Finished.emplace();
		// A file that has just changed belongs to another copy of the game, which is still running.
		const int64_t LiveSeconds = 5;
		for (const FileInfo &File : Files->List(RecordingExtension)) {
			if (Files->Now() - File.Modified > LiveSeconds && File.Name.find('/') == std::string::npos) {
				Finished->push_back(File);
				TotalBytes += File.Size;
			}
		}
		std::sort(Finished->begin(), Finished->end(), [](const FileInfo &A, const FileInfo &B) { return A.Modified < B.Modified; });
	}
	const auto Fits = [&] {
		return Finished->size() + Open.size() + NewFiles <= Limits.Files && TotalBytes + NewBytes <= Limits.TotalBytes;
	};
	while (!Fits() && !Finished->empty()) {
		Files->Remove(Finished->front().Name);
		TotalBytes -= Finished->front().Size;
		Finished->erase(Finished->begin());
	}
	return Fits();
}

std::shared_ptr<Recording> Recordings::Begin(const std::string &PackName) {
	if (Open.size() >= Limits.OpenFiles || !MakeRoom(1, 0)) {
		WarnOnce("Some screens are not recorded for the Debugger: at most " + std::to_string(Limits.OpenFiles) + " can be at once.");
		return nullptr;
	}
	const auto Added = std::make_shared<Recording>();
	Added->Name = PackName.substr(PackName.rfind('/') + 1) + "-" + Session + "-" + std::to_string(++LastNumber) + RecordingExtension;
	Added->File = Files->Create(Added->Name);
	if (!Added->File) {
		WarnOnce("Nothing is recorded for the Debugger, because Saved/Wbpsm cannot be written.");
		return nullptr;
	}
	Open.push_back(Added);
	return Added;
}

void Recordings::Flush() {
	for (size_t Index = 0; Index < Open.size();) {
		Recording &Each = *Open[Index];
		const int64_t Count = static_cast<int64_t>(Each.Unwritten.size());
		const bool bIsWritten =
			Count == 0 || (Each.Size + Count <= Limits.FileBytes && MakeRoom(0, Count) && Each.File->Append(Each.Unwritten));
		Each.Unwritten.clear();
		if (bIsWritten) {
			Each.Size += Count;
			TotalBytes += Count;
		} else {
			Warn("Saved/Wbpsm/" + Each.Name + " ends here: it has reached its limit, or cannot be written.");
		}
		if (bIsWritten && !Each.bIsClosed) {
			Index++;
			continue;
		}
		Each.File.reset();
		Finished->push_back({Each.Name, Each.Size, Files->Now()});
		Open.erase(Open.begin() + static_cast<std::ptrdiff_t>(Index));
	}
}

} // namespace Wbpsm
