#include "WbpsmFolder.h"

#include "GenericPlatform/GenericPlatformFile.h"
#include "HAL/FileManager.h"
#include "HAL/PlatformFileManager.h"
#include "Misc/DateTime.h"
#include "Misc/FileHelper.h"
#include "Misc/Paths.h"
#include "WbpsmText.h"

namespace Wbpsm {
namespace {

// A file handle has no buffer. Its Flush would wait for the disk, which another program does not need.
class FOutputFile final : public OutputFile {
  public:
	explicit FOutputFile(IFileHandle *InHandle) : Handle(InHandle) {}

	virtual bool Append(const std::string &Bytes) override {
		return Handle->Write(reinterpret_cast<const uint8 *>(Bytes.data()), static_cast<int64>(Bytes.size()));
	}

  private:
	TUniquePtr<IFileHandle> Handle;
};

class FFolder final : public Folder {
  public:
	explicit FFolder(const FString &InDirectory) : Directory(InDirectory) {}

	virtual int64_t Now() override { return FDateTime::UtcNow().ToUnixTimestamp(); }

	virtual std::vector<FileInfo> List(const std::string &Extension) override {
		TArray<FString> Files;
		IFileManager::Get().FindFilesRecursive(Files, *Directory, *ToString("*" + Extension), true, false);
		std::vector<FileInfo> Found;
		for (FString &File : Files) {
			FPaths::MakePathRelativeTo(File, *(Directory + TEXT("/")));
			if (const std::optional<FileInfo> Info = Stat(ToUtf8(File))) {
				Found.push_back(*Info);
			}
		}
		return Found;
	}

	virtual std::optional<FileInfo> Stat(const std::string &Name) override {
		const FFileStatData Data = IFileManager::Get().GetStatData(*PathOf(Name));
		if (!Data.bIsValid) {
			return std::nullopt;
		}
		return FileInfo{Name, Data.FileSize, Data.ModificationTime.ToUnixTimestamp()};
	}

	virtual std::optional<std::string> Read(const std::string &Name) override {
		TArray<uint8> Bytes;
		if (!FFileHelper::LoadFileToArray(Bytes, *PathOf(Name), FILEREAD_Silent)) {
			return std::nullopt;
		}
		return std::string(Bytes.GetData(), Bytes.GetData() + Bytes.Num());
	}

	virtual std::unique_ptr<OutputFile> Create(const std::string &Name) override {
		IPlatformFile &Files = FPlatformFileManager::Get().GetPlatformFile();
		Files.CreateDirectoryTree(*Directory);
		IFileHandle *Handle = Files.OpenWrite(*PathOf(Name), /*bAppend=*/false, /*bAllowRead=*/true);
		return Handle ? std::make_unique<FOutputFile>(Handle) : nullptr;
	}

	virtual bool Remove(const std::string &Name) override {
		return FPlatformFileManager::Get().GetPlatformFile().DeleteFile(*PathOf(Name));
	}

  private:
	FString PathOf(const std::string &Name) const { return Directory / ToString(Name); }

	FString Directory;
};

} // namespace

std::unique_ptr<Folder> OpenFolder(const FString &Directory) { return std::make_unique<FFolder>(Directory); }

} // namespace Wbpsm
