// The files that the editor's Debugger follows: one for each screen, within limits that keep a long session from filling the disk.
#pragma once

#include "WbpsmPacks.h"

namespace Wbpsm {

struct RecordingLimits {
	size_t OpenFiles = 64;
	size_t Files = 256;
	int64_t FileBytes = int64_t(16) << 20;
	int64_t TotalBytes = int64_t(256) << 20;
};

struct Recording {
	std::string Name, Unwritten;
	std::unique_ptr<OutputFile> File; // null once the recording has had to end
	int64_t Size = 0;
	bool bIsClosed = false;

	void Add(const char *Bytes, size_t Count) { Unwritten.append(Bytes, File ? Count : 0); }
};

class Recordings {
  public:
	// Session tells this run's files from those of any other.
	Recordings(std::unique_ptr<Folder> InFolder, std::string InSession, WarningSink InWarn, RecordingLimits InLimits = {});
	~Recordings() { Flush(); }

	// Returns null if no more can be recorded now.
	std::shared_ptr<Recording> Begin(const std::string &PackName);
	// Writes what has been recorded since the last frame.
	void Flush();

  private:
	bool MakeRoom(size_t NewFiles, int64_t NewBytes);
	void WarnOnce(const std::string &Message);

	std::unique_ptr<Folder> Files;
	std::string Session, LastWarning;
	WarningSink Warn;
	RecordingLimits Limits;
	std::vector<std::shared_ptr<Recording>> Open;
	// The files that may be removed, the oldest first. The folder is listed only once, because a list of entries can begin hundreds.
	std::optional<std::vector<FileInfo>> Finished;
	int64_t TotalBytes = 0;
	int LastNumber = 0;
};

} // namespace Wbpsm
